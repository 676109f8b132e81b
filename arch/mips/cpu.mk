TARGETS += mips mipsel mips64 mips64el
BIG_ENDIAN_TARGETS += mips mips64
defines.mips = -DKLD_WORD_BITS=32
defines.mipsel = -DKLD_WORD_BITS=32
defines.mips64 = -DKLD_WORD_BITS=64
defines.mips64el = -DKLD_WORD_BITS=64
toolchain.mips = mips-linux-gnu
toolchain.mips64 = mips-linux-gnu
PACKAGES += test:gcc-mips-linux-gnu:mips-linux-gnu-gcc \
	test:libc6-dev-mips-cross:/usr/mips-linux-gnu/include/stdio.h \
	test:lib64gcc-12-dev-mips-cross:/usr/lib/gcc-cross/mips-linux-gnu/12/64/libgcc.a
