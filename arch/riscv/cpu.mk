TARGETS += riscv32 riscv64
defines.riscv32 = -DKLD_WORD_BITS=32
defines.riscv64 = -DKLD_WORD_BITS=64
toolchain.riscv32 = riscv64-linux-gnu
toolchain.riscv64 = riscv64-linux-gnu
PACKAGES += test:gcc-riscv64-linux-gnu:riscv64-linux-gnu-gcc \
	test:libc6-dev-riscv64-cross:/usr/riscv64-linux-gnu/include/stdio.h
