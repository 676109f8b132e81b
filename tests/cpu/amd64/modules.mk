# The helper modules of its own. tests/modules/modules.mk has the functions.

$(call unknown_type,host,R_X86_64_COPY)
$(call narrow_data,host)
$(call model,host,large,-mcmodel=large -fno-pic)
$(call model,host,large_pic,-mcmodel=large -fPIC)
$(call model,host,medium,-mcmodel=medium -mlarge-data-threshold=8 -fPIC)
$(call model,host,no_plt,-fno-plt -fPIC)
