# The helper modules of its own. tests/modules/modules.mk has the functions.

$(call unknown_type,hppa,R_PARISC_COPY)
$(call model,hppa,long_calls,-mlong-calls)
$(call model,hppa,long_pic,-mlong-calls -fPIC)
$(call model,hppa,portable,-mportable-runtime)
