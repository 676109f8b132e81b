# The helper modules of its own. tests/modules/modules.mk has the functions.

$(call unknown_type,powerpc,R_PPC_COPY)
$(call narrow_data,powerpc)
$(call model,powerpc,small_pic,-fpic -Os)
$(call model,powerpc,pie,-fPIE)
$(call model,powerpc,bss_plt,-fpic -mbss-plt)
$(call model,powerpc,bss_plt_got2,-fPIC -mbss-plt)
$(call model,powerpc,longcall,-mlongcall)
$(call model,powerpc,longcall_pic,-mlongcall -fpic)
$(call model,powerpc,no_plt,-fno-plt -fPIC)
$(call helper,powerpc,branches,powerpc_branches.S)

# The test's order names variables in .data, and small ones would be in .sdata.
$(SUITE)/powerpc/ordered/ordered.kmod: export CPPFLAGS += -msdata=none
