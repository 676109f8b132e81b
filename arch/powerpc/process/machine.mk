KOBJ_MACHINES += powerpc
KOBJ_CC.powerpc = powerpc-linux-gnu-gcc
KOBJ_CFLAGS.powerpc = -fno-pic

driver.powerpc = process
emulator.powerpc = qemu-ppc
summary.powerpc = 32-bit PowerPC, under qemu-user
cores.powerpc = 750 7400 604
# These save and restore registers at -Os, and serve long double.
helpers.powerpc = _(save|rest)[gf]pr_[0-9]+(_x)? __gcc_q[a-z]+ \
	__(fix|float)[a-z]*tf[a-z]* __(mul|div)tc3 __powitf2
tidy.powerpc = --target=powerpc-linux-gnu
traits.powerpc = stubs no-execute
clang.powerpc = powerpc-linux-gnu
