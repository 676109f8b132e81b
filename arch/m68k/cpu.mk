TARGETS += m68k
BIG_ENDIAN_TARGETS += m68k
toolchain.m68k = m68k-linux-gnu
PACKAGES += test:gcc-m68k-linux-gnu:m68k-linux-gnu-gcc \
	test:libc6-dev-m68k-cross:/usr/m68k-linux-gnu/include/stdio.h
