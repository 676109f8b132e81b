TARGETS += vax
toolchain.vax = vax-netbsdelf

# Debian has no such compiler, so tools/setup/vax-toolchain.sh builds one.
PACKAGES += test:gcc-12-source:/usr/src/gcc-12 test:bison:bison test:flex:flex \
	test:libmpc-dev:/usr/include/mpc.h test:patch:patch
