# The helper modules of its own. tests/modules/modules.mk has the functions.

$(call unknown_type,alpha,COPY)
$(call helper,alpha,branches,alpha_branches.S)
$(call model,alpha,small,-msmall-data -msmall-text)
$(call model,alpha,small_pic,-fpic)
$(call model,alpha,macros,-mno-explicit-relocs)
$(call model,alpha,constants,-mbuild-constants -mcpu=ev67)
