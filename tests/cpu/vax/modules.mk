# The helper modules of its own. tests/modules/modules.mk has the functions.

$(call unknown_type,vax,R_VAX_COPY)
$(call narrow_data,vax)
$(call helper,vax,lazy_caller,lazy_registers.S lazy_structure.c,-Xassembler -k)
$(call helper,vax,lazy_callee,lazy_sum.S lazy_structure.c,-DCALLEE)
