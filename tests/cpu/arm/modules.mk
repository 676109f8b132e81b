# The helper modules of its own. tests/modules/modules.mk has the functions.

ARM_MACHINES = shark armv7 armv7eb
only_on.t_arm = $(ARM_MACHINES)

$(call unknown_type,$(ARM_MACHINES),R_ARM_COPY)
$(call narrow_data,$(ARM_MACHINES))
$(call model,$(ARM_MACHINES),long_calls,-mlong-calls)
$(call model,armv7 armv7eb,thumb,-mthumb -Os -mword-relocations)
$(call model,armv7 armv7eb,thumb_pie,-mthumb -fpie)

OLD_ABI = -mabi=apcs-gnu -mno-thumb-interwork
$(call helper,shark,founding,far.c founding.S,$(OLD_ABI),$(OLD_ABI))
$(call helper,shark,pointers_old,pointers.c,\
	$(OLD_ABI) -fPIC,$(OLD_ABI))

$(call helper,shark,arm_types,arm_types.S,-march=armv4t)
$(call helper,shark,callees,callees.S,-march=armv4t)
$(call helper,shark,callers,callers.S,-march=armv4t)
$(call helper,shark,wide,callers.S callees.S flawed.S,-march=armv4t -DFLAW_gap)
$(call helper,armv7 armv7eb,wide,callers.S callees.S flawed.S,-DFLAW_gap)
$(call helper,shark,callers_v5,callers.S,-march=armv5t)
$(foreach name,arm_types callees callers,\
	$(call helper,armv7 armv7eb,$(name),$(name).S) \
	$(call helper,armv7eb,$(name)_swapped,$(name).S,,-Xlinker --be8))
$(call helper,$(ARM_MACHINES),spacer,flawed.S,-DFLAW_spacer)
$(foreach name,m0_flash m0_ram,\
	$(call helper,armv7,$(name),$(name).S,-mthumb -march=armv6s-m))
