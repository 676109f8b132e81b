# The helper modules of its own. tests/modules/modules.mk has the functions.

$(call unknown_type,mips,R_MIPS_REL32)
$(call model,mips,abicalls,-mabicalls)
$(call model,mips,plt,-mabicalls -mplt)
$(call model,mips,xgot,-fPIC -mxgot)
$(call model,mips,long_calls,-mlong-calls)

only_on.t_mips = mips mips64
$(call helper,mips mips64,pic_callee,mips_callee.S,-fPIC)
$(call helper,mips mips64,pic_caller,mips_caller.S)
$(call helper,mips mips64,pic_mixed,mips_caller.S mips_callee.S,-fPIC)
