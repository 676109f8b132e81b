KOBJ_MACHINES += sparc64 sparc
KOBJ_CC.sparc64 = sparc64-linux-gnu-gcc
KOBJ_CFLAGS.sparc64 = -fno-pic

driver.sparc64 = process
summary.sparc64 = 64-bit SPARC, under qemu-user
cores.sparc64 = TI-UltraSparc-II
page.sparc64 = 8192
tidy.sparc64 = --target=sparc64-linux-gnu
# qemu-user 7.2 dies of a division by zero, so neither has that trait.
traits.sparc64 = stubs no-execute

# Debian's gcc writes V8+ code unless it is told otherwise.
KOBJ_CC.sparc = sparc64-linux-gnu-gcc
KOBJ_CFLAGS.sparc = -m32 -fno-pic

driver.sparc = process
summary.sparc = 32-bit SPARC, V7 to V8+, under qemu-user
emulator.sparc = qemu-sparc32plus
cores.sparc = TI-UltraSparc-II
page.sparc = 8192
exports.sparc = .mul .umul .div .udiv .rem .urem
can_build.sparc = $(wildcard /usr/lib/gcc-cross/sparc64-linux-gnu/*/32/libgcc.a)
compiler_hint.sparc = install Debian's gcc-multilib-sparc64-linux-gnu
tidy.sparc = --target=sparc-linux-gnu
traits.sparc = no-execute
