# The helper modules of its own. tests/modules/modules.mk has the functions.

$(call unknown_type,i386,R_386_COPY)
$(call narrow_data,i386)
$(call model,i386,pie,-fpie)
$(call model,i386,no_plt,-fno-plt -fPIC)
$(call model,i386,absolute_got,-fno-plt -fno-pic)
$(call model,i386,unrelaxed,-fno-plt -fPIC -Xassembler -mrelax-relocations=no)
