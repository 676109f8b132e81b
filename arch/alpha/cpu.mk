TARGETS += alpha
toolchain.alpha = alpha-linux-gnu
PACKAGES += test:gcc-alpha-linux-gnu:alpha-linux-gnu-gcc \
	test:libc6.1-dev-alpha-cross:/usr/alpha-linux-gnu/include/stdio.h
