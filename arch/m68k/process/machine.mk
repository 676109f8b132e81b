KOBJ_MACHINES += m68k
KOBJ_CC.m68k = m68k-linux-gnu-gcc
KOBJ_CFLAGS.m68k = -fno-pic

driver.m68k = process
summary.m68k = Motorola 68020 and later, under qemu-user
cores.m68k = m68040 m68020 m68030
# qemu-user has pages of this size, as Linux has on the Sun-3.
page.m68k = 8192
tidy.m68k = --target=m68k-linux-gnu
traits.m68k = no-execute division-trap
