# The helper modules of its own. tests/modules/modules.mk has the functions.

$(call unknown_type,sparc,R_SPARC_COPY)
$(call narrow_data,sparc)
$(call model,sparc,v7,-mcpu=v7)
$(call model,sparc,v8,-mcpu=v8 -fPIC)
$(call model,sparc,small_got,-fpic)
