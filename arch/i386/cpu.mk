TARGETS += i386
toolchain.i386 = i686-linux-gnu
PACKAGES += test:gcc-i686-linux-gnu:i686-linux-gnu-gcc \
	test:libc6-dev-i386-cross:/usr/i686-linux-gnu/include/stdio.h
