KOBJ_MACHINES += aarch64
KOBJ_CC.aarch64 = aarch64-linux-gnu-gcc
KOBJ_CFLAGS.aarch64 = -fno-pic -mno-outline-atomics

dirs.aarch64 = sys/kernel/bare sys/kernel/qemu
omit.aarch64 = sys/kernel/bare/arithmetic.c
flags.aarch64 = $(BARE_FLAGS) -mgeneral-regs-only -mstrict-align
link.aarch64 = $(call bare_link,aarch64)
tidy.aarch64 = --target=aarch64-elf

driver.aarch64 = qemu
emulator.aarch64 = qemu-system-aarch64
emulator_package.aarch64 = qemu-system-arm
board.aarch64 = virt
ram.aarch64 = 0x40000000
summary.aarch64 = AArch64
cores.aarch64 = max cortex-a53 cortex-a57 cortex-a72
traits.aarch64 = stubs no-execute
clang.aarch64 = aarch64-linux-gnu
