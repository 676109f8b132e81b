# The helper modules of its own. tests/modules/modules.mk has the functions.

$(call unknown_type,m68k,R_68K_COPY)
$(call narrow_data,m68k)
$(call model,m68k,small_pic,-fpic -Os)
$(call model,m68k,pie,-fPIE)
$(call model,m68k,pcrel,-mpcrel -fPIC)
$(call model,m68k,68000,-mcpu=68000 -fpic)
$(call helper,m68k,branches,m68k_branches.S)
