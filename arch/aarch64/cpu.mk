TARGETS += aarch64 aarch64eb
BIG_ENDIAN_TARGETS += aarch64eb
toolchain.aarch64 = aarch64-linux-gnu
PACKAGES += test:gcc-aarch64-linux-gnu:aarch64-linux-gnu-gcc \
	test:libc6-dev-arm64-cross:/usr/aarch64-linux-gnu/include/stdio.h
