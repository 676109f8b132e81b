TARGETS += arm armeb
BIG_ENDIAN_TARGETS += armeb
toolchain.arm = arm-linux-gnueabi
PACKAGES += run:gcc-arm-linux-gnueabi:arm-linux-gnueabi-gcc \
	test:libc6-dev-armel-cross:/usr/arm-linux-gnueabi/include/stdio.h
