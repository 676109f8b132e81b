# The reference kernels: each whose compiler is present. A machine has a CPU,
# directories of its own, and the compiler and flags that its modules have.

include sys/kernel/machines.mk

KERNELS = $(BUILD)/libexec/kobj
SANITIZED_KERNELS = $(BUILD)/sanitized
SANITIZE_KERNEL = -fsanitize=address,undefined -fno-sanitize-recover=all

cpu.host = amd64
dirs.host = arch/amd64/host
flags.host = -D_GNU_SOURCE -U_FORTIFY_SOURCE -fpie $(CFLAGS)

cpu.sanitized = amd64
dirs.sanitized = $(dirs.host)
flags.sanitized = $(flags.host) $(SANITIZE_KERNEL)
omit.sanitized = sys/kernel/string.c
KOBJ_CC.sanitized = $(KOBJ_CC.host)

# Compiled with BX, which the StrongARM's link then replaces.
cpu.shark = arm
dirs.shark = arch/arm/common arch/arm/shark sys/kernel/bare sys/kernel/qemu
flags.shark = $(BARE_FLAGS) -marm -march=armv4t -mthumb-interwork
omit.shark = sys/kernel/qemu/virt.c
link.shark = $(call bare_link,0)

cpu.armv7 = arm
dirs.armv7 = $(dirs.shark:%/shark=%/armv7)
flags.armv7 = $(BARE_FLAGS) $(KOBJ_CFLAGS.armv7) -mno-unaligned-access
link.armv7 = $(call bare_link,0x40000000)

cpu.armv7eb = arm
dirs.armv7eb = $(dirs.armv7)
flags.armv7eb = $(flags.armv7) -mbig-endian
link.armv7eb = $(link.armv7)

cpu.aarch64 = aarch64
dirs.aarch64 = arch/aarch64/virt sys/kernel/bare sys/kernel/qemu
flags.aarch64 = $(BARE_FLAGS) -mgeneral-regs-only -mstrict-align
omit.aarch64 = sys/kernel/bare/arithmetic.c
link.aarch64 = $(link.armv7)

cpu.vax = vax
dirs.vax = arch/vax/microvax sys/kernel/bare
flags.vax = $(BARE_FLAGS) $(KOBJ_CFLAGS.vax)
link.vax = $(link.shark) -Wl,--defsym=__udiv=__udivsi3,--defsym=__urem=__umodsi3

BARE_FLAGS = -O2 -g -fno-pic -fno-asynchronous-unwind-tables
bare_link = -nostdlib -static -T sys/kernel/bare/kernel.ld \
	-Wl,--defsym=ram_start=$(1),--build-id=none,-z,noexecstack,-z,max-page-size=4096

kernel_sources = $(filter-out $(omit.$(1)),$(LOADER_SOURCES) $(wildcard \
	arch/$(cpu.$(1))/*.c sys/module/*.c sys/kernel/*.c \
	$(addsuffix /*.[cS],$(dirs.$(1)))))
kernel_objects = $(patsubst %,$(BUILD)/kernel/$(1)/%.o,\
	$(call kernel_sources,$(1)))
kernel_cppflags = -ffreestanding -Isys/include -Isys/kernel \
	-Iarch/$(cpu.$(1)) -DKLD_BIG_ENDIAN=$(if $(filter %eb,$(1)),1,0)
kernel_cc = $(KOBJ_CC.$(1)) $(flags.$(1)) -fno-stack-protector

define compile_kernel
$(BUILD)/kernel/$(1)/%.o: %
	@mkdir -p $$(@D)
	$(call kernel_cc,$(1)) $(STRICT) $(call kernel_cppflags,$(1)) \
	    -MMD -MP -c -o $$@ $$<
endef
$(foreach machine,$(KOBJ_MACHINES) sanitized,\
	$(eval $(call compile_kernel,$(machine))))

# The arguments are the file, the machine and any flags of this link's own.
define link_kernel
$(1): $(call kernel_objects,$(2)) sys/kernel/bare/kernel.ld
	@mkdir -p $$(@D)
	$(call kernel_cc,$(2)) $(link.$(2)) $(3) -o $$@ $$(filter %.o,$$^)
kernels.$(2) += $(1)
endef
add_kernel = $(eval $(call link_kernel,$(1),$(2),$(3)))

$(call add_kernel,$(KERNELS)/host,host,-no-pie)
$(call add_kernel,$(KERNELS)/host-far,host,-pie)
$(call add_kernel,$(SANITIZED_KERNELS)/host,sanitized,-no-pie)
$(call add_kernel,$(SANITIZED_KERNELS)/host-far,sanitized,-pie)
$(call add_kernel,$(KERNELS)/shark,shark,-Xlinker --fix-v4bx)
$(call add_kernel,$(KERNELS)/shark-thumb,shark)
$(foreach machine,armv7 armv7eb aarch64 vax,\
	$(call add_kernel,$(KERNELS)/$(machine),$(machine)))

# SIMH loads plain bytes.
kernels.vax += $(KERNELS)/vax.bin
$(KERNELS)/vax.bin: $(KERNELS)/vax
	$(KOBJ_CC.vax:gcc=objcopy) -O binary $< $@

# $(shell) does not see an exported PATH before GNU make 4.4.
compiler_target = $(shell PATH='$(PATH)'; \
	$(KOBJ_CC.$(1)) -dumpmachine 2>/dev/null)
BUILT_MACHINES := $(if $(findstring linux,\
	$(filter x86_64-%,$(call compiler_target,host))),host) \
	$(foreach machine,$(filter-out host,$(KOBJ_MACHINES)),\
	$(if $(call compiler_target,$(machine)),$(machine)))
KERNEL_FILES = $(foreach machine,$(BUILT_MACHINES),$(kernels.$(machine)))

all: $(KERNEL_FILES)
test-programs: $(kernels.sanitized)

# kobj run is also the boot loader, which must know where modules lie.
$(BUILD)/bin/kobj: $(call host_objects,sys/module/path.c)

.PHONY: run
run:
	tools/setup/packages.sh build run
	@$(MAKE) -s -j$$(nproc) $(COMMANDS:%=$(BUILD)/bin/%) $(KERNELS)/shark
	@mkdir -p $(BUILD)/example
	@$(MAKE) -C docs/example MACHINE=shark \
	    OBJDIR=$(abspath $(BUILD))/example demo

# clang-tidy reads each file as its own machine's compiler would.
tidy_kernel = $(call kernel_cppflags,$(1)) --target=$(2)
tidy/sys/kernel/% tidy/sys/module/%: TIDY_FLAGS = \
	$(call tidy_kernel,shark,armv4t-none-eabi)
tidy/arch/arm/common/% tidy/arch/arm/shark/% tidy/arch/arm/armv7/%: \
	TIDY_FLAGS = $(call tidy_kernel,armv7,armv7a-none-eabi)
tidy/arch/aarch64/virt/%: TIDY_FLAGS = $(call tidy_kernel,aarch64,aarch64-elf)
tidy/arch/vax/microvax/%: TIDY_FLAGS = $(call tidy_kernel,vax,i386-elf)
tidy/arch/amd64/host/%: TIDY_FLAGS = $(call kernel_cppflags,host) -D_GNU_SOURCE
