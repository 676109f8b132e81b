KOBJ_MACHINES += armv7 armv7eb
KOBJ_CC.armv7 = arm-linux-gnueabi-gcc
KOBJ_CFLAGS.armv7 = -marm -march=armv7-a -fno-pic

target.armv7 = arm
dirs.armv7 = arch/arm/common sys/kernel/bare sys/kernel/qemu
flags.armv7 = $(BARE_FLAGS) $(KOBJ_CFLAGS.armv7) -mno-unaligned-access
link.armv7 = $(call bare_link,armv7)
tidy.armv7 = --target=armv7a-none-eabi

driver.armv7 = qemu
emulator.armv7 = qemu-system-arm
board.armv7 = virt
ram.armv7 = 0x40000000
summary.armv7 = ARMv7
cores.armv7 = cortex-a15 cortex-a7
traits.armv7 = stubs no-execute division-trap
clang.armv7 = arm-linux-gnueabi

like.armv7eb = armv7
KOBJ_CC.armv7eb = $(KOBJ_CC.armv7)
KOBJ_CFLAGS.armv7eb = $(KOBJ_CFLAGS.armv7) -mbig-endian
target.armv7eb = armeb
flags.armv7eb = $(flags.armv7) -mbig-endian
summary.armv7eb = ARMv7, big-endian
why_no_gdb.armv7eb = QEMU's stub reverses the bytes of its registers
