TARGETS += hppa
BIG_ENDIAN_TARGETS += hppa
toolchain.hppa = hppa-linux-gnu
PACKAGES += test:gcc-hppa-linux-gnu:hppa-linux-gnu-gcc \
	test:libc6-dev-hppa-cross:/usr/hppa-linux-gnu/include/stdio.h
