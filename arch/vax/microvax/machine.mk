KOBJ_MACHINES += vax
KOBJ_CC.vax = vax-netbsdelf-gcc
KOBJ_CFLAGS.vax = -U__NetBSD__

dirs.vax = sys/kernel/bare
flags.vax = $(BARE_FLAGS) $(KOBJ_CFLAGS.vax)
link.vax = $(call bare_link,vax) \
	-Wl,--defsym=__udiv=__udivsi3,--defsym=__urem=__umodsi3
# SIMH loads plain bytes.
kernels.vax = vax vax.bin
# Clang knows no VAX, but the i386 has the same sizes.
tidy.vax = --target=i386-elf
compiler_hint.vax = build one with tools/setup/vax-toolchain.sh

driver.vax = simh
emulator.vax = vax
emulator_package.vax = simh
summary.vax = MicroVAX 3900
cores.vax = cvax
why_no_gdb.vax = SIMH has no stub
traits.vax = division-trap count
