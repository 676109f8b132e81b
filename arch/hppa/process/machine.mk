KOBJ_MACHINES += hppa
KOBJ_CC.hppa = hppa-linux-gnu-gcc
KOBJ_CFLAGS.hppa = -fno-pic

driver.hppa = process
summary.hppa = PA-RISC 1.1, under qemu-user
cores.hppa = hppa
# The data lies below the text, so that the near arena can follow that closely.
link.hppa = -Wl,-Ttext-segment=0x1000000,-Tdata=0x100000
# Millicode has names that begin with two dollars.
helpers.hppa = \$$\$$[a-zA-Z0-9_]+ __canonicalize_funcptr_for_compare
# Clang knows no PA-RISC, but MIPS has the same sizes.
tidy.hppa = --target=mips-linux-gnu
traits.hppa = stubs no-execute division-trap
