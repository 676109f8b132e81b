TARGETS += sparc sparc64
BIG_ENDIAN_TARGETS += sparc sparc64
defines.sparc = -DKLD_WORD_BITS=32
defines.sparc64 = -DKLD_WORD_BITS=64
toolchain.sparc = sparc64-linux-gnu
toolchain.sparc64 = sparc64-linux-gnu
PACKAGES += test:gcc-sparc64-linux-gnu:sparc64-linux-gnu-gcc \
	test:libc6-dev-sparc64-cross:/usr/sparc64-linux-gnu/include/stdio.h \
	test:libc6-dev-sparc-sparc64-cross:/usr/sparc64-linux-gnu/lib32/libc.a \
	test:lib32gcc-12-dev-sparc64-cross:/usr/lib/gcc-cross/sparc64-linux-gnu/12/32/libgcc.a
