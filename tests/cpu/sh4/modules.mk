# The helper modules of its own. tests/modules/modules.mk has the functions.

$(call unknown_type,sh4,R_SH_COPY)
$(call narrow_data,sh4)
$(call model,sh4,small_pic,-fpic -Os)
$(call model,sh4,pie,-fPIE)
$(call model,sh4,no_plt,-fno-plt -fPIC)
$(call model,sh4,relax,-mrelax)
$(call helper,sh4,branches,sh4_branches.S)
