TARGETS += sh4
toolchain.sh4 = sh4-linux-gnu
PACKAGES += test:gcc-sh4-linux-gnu:sh4-linux-gnu-gcc \
	test:libc6-dev-sh4-cross:/usr/sh4-linux-gnu/include/stdio.h
