# The helper modules of its own. tests/modules/modules.mk has the functions.

$(call unknown_type,sparc64,R_SPARC_COPY)
$(call narrow_data,sparc64)
$(foreach name,medmid medany,$(call model,sparc64,$(name),-mcmodel=$(name)))
$(call model,sparc64,pie,-fpie)
$(call model,sparc64,small_got,-fpic)
$(call model,sparc64,flat,-mflat)
