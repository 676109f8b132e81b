KOBJ_MACHINES += shark
KOBJ_CC.shark = arm-linux-gnueabi-gcc
KOBJ_CFLAGS.shark = -marm -march=armv4 -fno-pic

# The kernel is compiled with BX, which the StrongARM's link then replaces.
target.shark = arm
dirs.shark = arch/arm/common sys/kernel/bare sys/kernel/qemu
omit.shark = sys/kernel/qemu/virt.c
flags.shark = $(BARE_FLAGS) -marm -march=armv4t -mthumb-interwork
link.shark = $(call bare_link,shark)
kernels.shark = shark shark-thumb
kernel_link.shark = -Xlinker --fix-v4bx -Xlinker --defsym=has_thumb=0
kernel_link.shark-thumb = -Xlinker --defsym=has_thumb=1
tidy.shark = --target=armv7a-none-eabi

driver.shark = qemu
emulator.shark = qemu-system-arm
board.shark = integratorcp
summary.shark = ARMv4; ti925t is ARMv4T, and the last two are ARMv5
cores.shark = sa1110 sa1100 ti925t:shark-thumb arm926:shark-thumb \
	arm1026:shark-thumb
traits.shark = stubs division-trap count sound
clang.shark = arm-linux-gnueabi
