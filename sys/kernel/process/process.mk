# What a machine gets by saying driver.NAME = process: a kernel that is a Linux
# process with no C library, under qemu-user. The numbers of Linux's system
# calls and signals come from the cross compiler's <asm/...> headers.

PROCESS_MACHINES = $(foreach machine,$(KOBJ_MACHINES),\
	$(if $(filter process,$(driver.$(machine))),$(machine)))

# These are the names of libgcc's arithmetic, which end in machine modes. Those
# for floats of 128 bits often need the C library, so a machine must ask for them.
LIBGCC_HELPERS = __[a-z]+([sdt]i|[sdx][fc])[2-4]|__(fix|float)[a-z]+[sdxt][if]
LIBGCC_QUAD = .*tf.*

# A machine whose compiler has no libgcc for it says libgcc.NAME = no.
uses_libgcc = $(filter-out no,$(or $(libgcc.$(1)),yes))

define process_machine
emulator.$(1) ?= qemu-$(1)
emulator_package.$(1) ?= qemu-user
why_no_gdb.$(1) ?= qemu-user accepts a debugger only before it starts
linux_headers.$(1) ?= /usr/$(KOBJ_CC.$(1):-gcc=)/include
compiler_hint.$(1) ?= install Debian's $(KOBJ_CC.$(1):%-gcc=gcc-%) with \
	the packages that it recommends
can_build.$(1) ?= $$(and $$(call find_program,$$(KOBJ_CC.$(1))),\
	$$(wildcard $$(linux_headers.$(1))/asm/unistd.h))
tidy.$(1) += -isystem $$(linux_headers.$(1))

dirs.$(1) += sys/kernel/process
cppflags.$(1) += -I$(folder.$(1)) -DPAGE_BYTES=$(or $(page.$(1)),4096)UL
flags.$(1) := $(PROCESS_FLAGS) $(KOBJ_CFLAGS.$(1)) $(flags.$(1))
link.$(1) += -nostdlib -static -Wl,--build-id=none,-z,noexecstack
sources.$(1) += sys/kernel/bare/heap.c $(BUILD)/generated/$(1)-helpers.S
ifneq ($(call uses_libgcc,$(1)),)
omit.$(1) += sys/kernel/bits.c
link.$(1) += -lgcc
else
sources.$(1) += sys/kernel/bare/arithmetic.c
endif
endef

# These kernels are many and cannot be debugged, so they are built quickly.
PROCESS_FLAGS = -O1 -fno-pic -fno-asynchronous-unwind-tables

$(foreach machine,$(PROCESS_MACHINES),\
	$(eval $(call process_machine,$(machine))))

# The kernel exports those helpers of its libgcc, any more that match a pattern
# in helpers.NAME, and what exports.NAME lists.
libgcc_helpers = $(KOBJ_CC.$(1):gcc=nm) --quiet -gP --defined-only \
	"$$($(call kernel_cc,$(1)) -print-libgcc-file-name)" | cut -d' ' -f1 | \
	sed -En -e '/^($(LIBGCC_QUAD))$$/!{/^($(LIBGCC_HELPERS))$$/p;}' \
	$(helpers.$(1):%=-e '/^(%)$$/p') | sort -u

$(BUILD)/generated/%-helpers.S: $(KOBJ_MACHINE_FILES) \
    sys/kernel/process/process.mk
	@mkdir -p $(@D)
	@{ echo '#include "process/export.h"'; \
	    { $(if $(call uses_libgcc,$*),$(call libgcc_helpers,$*);) \
	    printf '%s\n' $(exports.$*:%='%'); } | \
	    sed -n 's/..*/\texport_function &/p'; } >$@

tidy/sys/kernel/process/%: TIDY_FLAGS = $(call tidy_kernel,i386)
