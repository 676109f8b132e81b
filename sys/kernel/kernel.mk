# The reference kernels: each whose compiler is present. docs/machines.md
# explains the variables that a machine.mk sets.

include sys/kernel/machines.mk

KERNELS = $(BUILD)/libexec/kobj
SANITIZED_KERNELS = $(BUILD)/sanitized
SANITIZE_KERNEL = -fsanitize=address,undefined -fno-sanitize-recover=all

# The tests have one more kernel: the host's, with ASan and UBSan.
like.sanitized = host
KOBJ_CC.sanitized = $(KOBJ_CC.host)
folder.sanitized = $(folder.host)
flags.sanitized = $(flags.host) $(SANITIZE_KERNEL)
omit.sanitized = sys/kernel/string.c

BARE_FLAGS = -O2 -g -fno-pic -fno-asynchronous-unwind-tables
bare_link = -nostdlib -static -T sys/kernel/bare/kernel.ld \
	-Wl,--defsym=ram_start=$(ram.$(1)),--build-id=none \
	-Wl,-z,noexecstack,-z,max-page-size=4096

# A machine takes what it does not say from the one that it is like, then from
# its driver, and last from these defaults.
INHERITED = target dirs omit flags link tidy driver emulator emulator_package \
	board ram cores traits clang
$(foreach machine,$(KOBJ_MACHINES) sanitized,$(foreach name,$(INHERITED),\
	$(if $($(name).$(like.$(machine))),\
	$(eval $(name).$(machine) ?= $$($(name).$(like.$(machine)))))))

include sys/kernel/process/process.mk

define machine_defaults
target.$(1) ?= $(1)
kernels.$(1) ?= $(1)
ram.$(1) ?= 0
emulator_package.$(1) ?= $(emulator.$(1))
compiler_hint.$(1) ?= install Debian's $(KOBJ_CC.$(1):%-gcc=gcc-%)
can_build.$(1) ?= $$(call find_program,$$(KOBJ_CC.$(1)))
PACKAGES += $(if $(emulator.$(1)),$(if $(filter shark,$(1)),run,test):$(or \
	$(emulator_package.$(1)),$(emulator.$(1))):$(emulator.$(1)))
endef
$(foreach machine,$(KOBJ_MACHINES),$(eval $(call machine_defaults,$(machine))))

find_program = $(wildcard $(filter /%,$(firstword $(1))) \
	$(addsuffix /$(firstword $(1)),$(subst :, ,$(PATH))))
machines_with = $(foreach machine,$(KOBJ_MACHINES),\
	$(if $(filter $(1),$(traits.$(machine))),$(machine)))

kernel_sources = $(filter-out $(omit.$(1)),$(LOADER_SOURCES) $(wildcard \
	$(handler.$(target.$(1)))/*.c sys/module/*.c sys/kernel/*.c \
	$(addsuffix /*.[cS],$(folder.$(1)) $(dirs.$(1))))) $(sources.$(1))
kernel_objects = $(patsubst %,$(BUILD)/kernel/$(1)/%.o,\
	$(call kernel_sources,$(1)))
kernel_cppflags = -ffreestanding -Isys/include -Isys/kernel \
	$(call handler_cppflags,$(target.$(1))) $(cppflags.$(1))
kernel_cc = $(KOBJ_CC.$(1)) $(flags.$(1)) -fno-stack-protector

define compile_kernel
$(BUILD)/kernel/$(1)/%.o: % $(folder.$(1))/machine.mk
	@mkdir -p $$(@D)
	$(call kernel_cc,$(1)) $(STRICT) $(call kernel_cppflags,$(1)) \
	    -MMD -MP -c -o $$@ $$<
endef
$(foreach machine,$(KOBJ_MACHINES) sanitized,\
	$(eval $(call compile_kernel,$(machine))))

# The arguments are the file and the machine. NAME.bin is NAME as plain bytes.
define link_kernel
$(1): $(call kernel_objects,$(2)) $(filter %.ld,$(link.$(2)))
	@mkdir -p $$(@D)
	$(call kernel_cc,$(2)) -o $$@ $$(filter %.o,$$^) $(link.$(2)) \
	    $(kernel_link.$(notdir $(1)))
$(1).bin: $(1)
	$(KOBJ_CC.$(2):gcc=objcopy) -O binary $$< $$@
endef
kernel_files = $(foreach machine,$(1),$(kernels.$(machine):%=$(KERNELS)/%))
SANITIZED_KERNEL_FILES = $(kernels.host:%=$(SANITIZED_KERNELS)/%)

$(foreach machine,$(KOBJ_MACHINES),\
	$(foreach file,$(filter-out %.bin,$(call kernel_files,$(machine))),\
	$(eval $(call link_kernel,$(file),$(machine)))))
$(foreach file,$(SANITIZED_KERNEL_FILES),\
	$(eval $(call link_kernel,$(file),sanitized)))

BUILT_MACHINES := $(strip $(foreach machine,$(KOBJ_MACHINES),\
	$(if $(can_build.$(machine)),$(machine))))
KERNEL_FILES = $(call kernel_files,$(BUILT_MACHINES))

all: $(KERNEL_FILES)
test-programs: $(SANITIZED_KERNEL_FILES)

.PHONY: run
run:
	tools/setup/packages.sh build run
	@$(MAKE) -s -j$$(nproc) $(COMMANDS:%=$(BUILD)/bin/%) $(KERNELS)/shark
	@mkdir -p $(BUILD)/example
	@$(MAKE) -C docs/example MACHINE=shark \
	    OBJDIR=$(abspath $(BUILD))/example demo

# clang-tidy reads each file as its own machine's compiler would.
tidy_kernel = $(call kernel_cppflags,$(1)) $(tidy.$(1))
tidy/sys/kernel/% tidy/sys/module/%: TIDY_FLAGS = \
	$(call kernel_cppflags,shark) --target=armv4t-none-eabi
$(foreach machine,$(KOBJ_MACHINES),$(if $(like.$(machine)),,\
	$(foreach dir,$(folder.$(machine)) $(filter arch/%,$(dirs.$(machine))),\
	$(eval tidy/$(dir)/%: TIDY_FLAGS = $(call tidy_kernel,$(machine))))))
