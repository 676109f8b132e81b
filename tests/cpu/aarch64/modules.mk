# The helper modules of its own. tests/modules/modules.mk has the functions.

only_on.t_aarch64 = aarch64

$(call unknown_type,aarch64,R_AARCH64_COPY)
$(call narrow_data,aarch64)
$(call model,aarch64,large,-mcmodel=large -fno-pic)
$(call model,aarch64,no_plt,-fno-plt -fPIC)
$(call model,aarch64,tiny,-mcmodel=tiny -fPIC)
$(call model,aarch64,small_got,-fpic)

$(call helper,aarch64,aarch64_types,aarch64_types.S)
$(call helper,aarch64,landing,landing.S)
$(foreach name,far pointers,$(call helper,aarch64,$(name)_bti,$(name).c,\
	-fPIC -mbranch-protection=standard))
