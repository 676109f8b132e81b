# The helper modules, built as a user's would be, for each machine that has a
# kernel. The suite itself then needs no compiler.

SUITE = $(TESTS)/modules
HELPER_SOURCES = $(wildcard tests/modules/helpers/*)
HELPER_CFLAGS = $(STRICT) -O2 -ffunction-sections -fdata-sections
EVERY = $(KOBJ_MACHINES)

# The arguments are the machine, the name, the sources, and flags for the
# compiler and for the linker.
define helper_rule
HELPERS += $(SUITE)/$(1)/$(2)/$(2).kmod
$(SUITE)/$(1)/$(2)/$(2).kmod: $(3) tests/modules/modules.mk \
    $(folder.$(1))/machine.mk $(filter %.h %.inc,$(HELPER_SOURCES)) \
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

# These serve tests/cpu/CPU/modules.mk. The first builds pointers.c in another
# code model. The second names a type of relocation that the loader must refuse.
# The third is for a CPU that can relocate 16 bits of data.
model = $(call helper,$(1),model_$(2),pointers.c,$(3)) \
	$(eval MODEL_MACHINES += $(1))
unknown_type = $(call helper,$(1),unknown,flawed.S,\
	-DFLAW_unknown -DUNKNOWN_TYPE=$(2))
narrow_data = $(call helper,$(1),narrow,flawed.S,-DFLAW_narrow) \
	$(eval NARROW_MACHINES += $(1))

$(foreach flaw,missing duplicate tls huge,\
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

# The ways to start a session and to check it are those of kobj run's tests.
SUITE_SCRIPTS = $(addprefix $(SUITE)/,common.sh session.sh inside.sh)
$(SUITE)/session.sh: tests/run/common.sh
$(SUITE)/inside.sh: tests/run/inside.sh tests/modules/checks.sh
$(SUITE)/session.sh $(SUITE)/inside.sh:
	@mkdir -p $(@D)
	cat $^ >$@

test-programs: $(SUITE_SCRIPTS)

.PHONY: endurance
endurance:
	KOBJ_ENDURANCE=full $(MAKE) check ONLY=modules/t_endurance

tidy/tests/modules/helpers/%: TIDY_FLAGS = -ffreestanding -Isys/include \
	-DNAME=left -DCALLS=base -DINIT_ERROR=EIO
