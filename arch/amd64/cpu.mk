TARGETS += amd64
toolchain.amd64 = x86_64-linux-gnu
