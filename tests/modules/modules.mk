# The helper modules, built as a user's would be, for each machine that has a
# kernel. The suite itself then needs no compiler.

SUITE = $(TESTS)/modules
HELPER_SOURCES = $(wildcard tests/modules/helpers/*)
HELPER_CFLAGS = $(STRICT) -O2 -ffunction-sections -fdata-sections
ARM_MACHINES = shark armv7 armv7eb
EVERY = $(KOBJ_MACHINES)

# The arguments are the machine, the name, the sources, and flags for the
# compiler and for the linker.
define helper_rule
HELPERS += $(SUITE)/$(1)/$(2)/$(2).kmod
$(SUITE)/$(1)/$(2)/$(2).kmod: $(3) tests/modules/modules.mk \
    sys/kernel/machines.mk $(filter %.h %.inc,$(HELPER_SOURCES)) \
    $(wildcard sys/include/sys/*.h)
	@$$(MAKE) -s -B -f sys/kernel/module.mk MACHINE=$(1) KMOD=$(2) \
	    OBJDIR=$(SUITE)/$(1) SRCS='$(3)' LDFLAGS='$(5)' \
	    CFLAGS='$(HELPER_CFLAGS) $(4)'
endef
helper = $(foreach machine,$(filter $(BUILT_MACHINES),$(1)),$(eval \
	$(call helper_rule,$(machine),$(2),$(addprefix tests/modules/helpers/,\
	$(3)),$(4),$(5))))

$(foreach name,k_helper sections ordered probe cycler hog far,\
	$(call helper,$(EVERY),$(name),$(name).c))
$(foreach name,pointers symbols,\
	$(call helper,$(EVERY),$(name),$(name).c,-fno-pic) \
	$(call helper,$(EVERY),$(name)_pic,$(name).c,-fPIC))
model = $(call helper,$(1),model_$(2),pointers.c,$(3))
$(call model,host aarch64,large,-mcmodel=large -fno-pic)
$(call model,host,large_pic,-mcmodel=large -fPIC)
$(call model,host,medium,-mcmodel=medium -mlarge-data-threshold=8 -fPIC)
$(call model,host aarch64,no_plt,-fno-plt -fPIC)
$(call model,aarch64,tiny,-mcmodel=tiny -fPIC)
$(call model,aarch64,small_got,-fpic)
$(call model,$(ARM_MACHINES),long_calls,-mlong-calls)
$(call model,armv7 armv7eb,thumb,-mthumb -Os -mword-relocations)
$(call model,armv7 armv7eb,thumb_pie,-mthumb -fpie)
$(foreach flaw,unknown missing duplicate narrow tls huge,\
	$(call helper,$(EVERY),$(flaw),flawed.S,-DFLAW_$(flaw)))

# The arguments are the name, those it requires, and flags.
comma = ,
node = $(call helper,$(EVERY),$(1),node.c,-DNAME=$(1) $(3) \
	$(if $(2),-DREQUIRED=\"$(subst $() ,$(comma),$(2))\"))

$(call node,base)
$(call node,left,base,-DCALLS=base)
$(call node,right,base)
$(call node,top,left right,-DCALLS=left)
$(call node,binder,,-DCALLS=base)
$(call node,selfish,selfish)
$(call node,chicken,base egg)
$(call node,egg,chicken)
$(call node,failing,left,-DINIT_ERROR=EIO)
$(call node,orphan,left absent)
$(call node,escaping,../base)
$(call node,stale,,-DMODULE_ABI_VERSION=2)
$(call node,talker,console)
$(call node,policy,,-DCLASS=SECMODEL)
$(call node,disk,base,-DCLASS=DRIVER)
$(call node,files,,-DCLASS=VFS)
# Copies of this, with other digits, make a crowd.
$(call node,n2222,n1111,-DCALLS=n1111)
$(call node,n0000)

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

$(call helper,aarch64,aarch64_types,aarch64_types.S)
$(call helper,aarch64,landing,landing.S)
$(foreach name,far pointers,$(call helper,aarch64,$(name)_bti,$(name).c,\
	-fPIC -mbranch-protection=standard))

$(call helper,vax,lazy_caller,lazy_registers.S lazy_structure.c,-Xassembler -k)
$(call helper,vax,lazy_callee,lazy_sum.S lazy_structure.c,-DCALLEE)

# The ways to start a session and to check it are those of kobj run's tests.
SUITE_SCRIPTS = $(addprefix $(SUITE)/,common.sh session.sh inside.sh)
$(SUITE)/session.sh: tests/run/common.sh
$(SUITE)/inside.sh: tests/run/inside.sh tests/modules/checks.sh
$(SUITE)/session.sh $(SUITE)/inside.sh:
	@mkdir -p $(@D)
	cat $^ >$@

test-programs: $(HELPERS) $(SUITE_SCRIPTS)

.PHONY: endurance
endurance:
	KOBJ_ENDURANCE=full $(MAKE) check ONLY=modules/t_endurance

tidy/tests/modules/helpers/%: TIDY_FLAGS = -ffreestanding -Isys/include \
	-DNAME=left -DCALLS=base -DINIT_ERROR=EIO
