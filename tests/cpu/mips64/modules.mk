# The helper modules of its own. tests/modules/modules.mk has the functions.

$(call unknown_type,mips64,R_MIPS_REL32)
$(call model,mips64,abicalls,-mabicalls)
$(call model,mips64,xgot,-fPIC -mxgot)
$(call model,mips64,long_calls,-mlong-calls)
