KOBJ_MACHINES += microbit
KOBJ_CC.microbit = arm-linux-gnueabi-gcc
KOBJ_CFLAGS.microbit = -mthumb -mcpu=cortex-m0 -fno-pic

target.microbit = arm
sources.microbit = $(addprefix arch/arm/common/,division.S eabi.c switch.S) \
	sys/kernel/bare/arithmetic.c sys/kernel/qemu/stream.c
omit.microbit = sys/kernel/pages.c sys/kernel/profile.c
# Without its code for speed, the loader leaves more flash and stack.
cppflags.microbit = -include arch/arm/microbit/sizes.h -DKLD_CONFIG_FAST=0
flags.microbit = $(BARE_FLAGS) $(KOBJ_CFLAGS.microbit) -Os \
	-ffunction-sections -fdata-sections
link.microbit = -nostdlib -static -T arch/arm/microbit/kernel.ld \
	-Wl,--gc-sections,-u,kld_description,--build-id,-z,noexecstack
tidy.microbit = --target=thumbv6m-none-eabi

driver.microbit = qemu
emulator.microbit = qemu-system-arm
board.microbit = microbit
boot_address.microbit = 0x14000
boot_room.microbit = 0x2c000
summary.microbit = ARMv6-M, with 256 KB of flash and 16 KB of RAM
cores.microbit = cortex-m0
traits.microbit = small no-profile division-trap
