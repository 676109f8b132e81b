KOBJ_MACHINES += sh4
KOBJ_CC.sh4 = sh4-linux-gnu-gcc
KOBJ_CFLAGS.sh4 = -fno-pic
# Whenever it optimizes, Debian 12's gcc drops some comparisons with zero.
KOBJ_FINAL_CFLAGS.sh4 = $(if $(SH4_PLUGIN),-fplugin=$(SH4_PLUGIN),-O0)
flags.sh4 = -O0

driver.sh4 = process
summary.sh4 = SuperH SH-4, little-endian, under qemu-user
cores.sh4 = sh7751r sh7785
# These divide, shift and copy, each with a calling convention of its own.
helpers.sh4 = __[su]divsi3_i4i? __ashiftrt_r4_[0-9]+ __(ashl|lshr)si3_r0 \
	__movmem.*
# Clang knows no SuperH, but the i386 has the same sizes.
tidy.sh4 = --target=i386-linux-gnu -D__SH4__
traits.sh4 = no-execute
