# A driver for each build of the loader that is offered. Those for ARM have a
# 32-bit size_t, and trap on undefined behaviour.

BUILD_DRIVERS = $(addprefix $(TESTS)/builds/,arm-O2 arm-Os arm-small arm-tiny \
	arm-relayout \
	aarch64-O2 aarch64-Os amd64-O2 amd64-Os)

driver_cc.arm = $(toolchain.i386)-gcc -static
driver_flags.O2 = -O2
driver_flags.Os = -Os
driver_flags.small = -Os -DKLD_SMALL $(TRAP_UNDEFINED)
driver_flags.tiny = -Os -DKLD_TINY $(TRAP_UNDEFINED)
driver_flags.relayout = $(driver_flags.small) -DKLD_CONFIG_RELAYOUT=1
TRAP_UNDEFINED = -fsanitize=undefined -fsanitize-undefined-trap-on-error
driver_cpu = $(firstword $(subst -, ,$*))

test-programs: $(BUILD_DRIVERS)

$(BUILD_DRIVERS): $(TESTS)/builds/%: tests/builds/driver.c \
    $(wildcard sys/kobj/*.[ch] sys/kobj/*/* sys/include/kobj/* arch/*/*.[ch])
	@mkdir -p $(@D)
	$(or $(driver_cc.$(driver_cpu)),$(CC)) -std=c11 -Wall -Wextra -Werror \
	    $(driver_flags.$(lastword $(subst -, ,$*))) -D_DEFAULT_SOURCE \
	    -DKLD_CROSS -DTARGET='"$(driver_cpu)"' -Isys/include \
	    -Iarch/$(driver_cpu) -o $@ $< sys/kobj/common.c sys/kobj/kobj.c \
	    $(wildcard arch/$(driver_cpu)/*.c)

tidy/tests/builds/%: TIDY_FLAGS = -D_DEFAULT_SOURCE -DTARGET='"arm"' -Isys/include
