TARGETS += powerpc
BIG_ENDIAN_TARGETS += powerpc
toolchain.powerpc = powerpc-linux-gnu
PACKAGES += test:gcc-powerpc-linux-gnu:powerpc-linux-gnu-gcc \
	test:libc6-dev-powerpc-cross:/usr/powerpc-linux-gnu/include/stdio.h
