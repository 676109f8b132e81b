KOBJ_MACHINES += alpha
KOBJ_CC.alpha = alpha-linux-gnu-gcc
KOBJ_CFLAGS.alpha = -fno-pic

driver.alpha = process
summary.alpha = Alpha, under qemu-user
cores.alpha = ev67 ev4
page.alpha = 8192
exports.alpha = __divq __divqu __divl __divlu __remq __remqu __reml __remlu
# Clang knows no Alpha, but x86-64 has the same sizes.
tidy.alpha = --target=x86_64-linux-gnu
traits.alpha = no-execute division-trap
