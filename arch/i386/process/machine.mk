KOBJ_MACHINES += i386
KOBJ_CC.i386 = i686-linux-gnu-gcc
KOBJ_CFLAGS.i386 = -fno-pic

driver.i386 = process
summary.i386 = 32-bit x86, under qemu-user
cores.i386 = max qemu32
# These are the helpers for __float128.
helpers.i386 = __[a-z]+t[fc]([sdx]f)?[23] __(fix|float)[a-z]*tf[a-z]*
tidy.i386 = --target=i386-linux-gnu
traits.i386 = no-execute division-trap
clang.i386 = i686-linux-gnu
