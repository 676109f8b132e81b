#!/bin/sh
# Compile files of zlib and libiberty into the current directory.
#
# usage: compile.sh COMPILER SOURCE...
set -eu

arm='arm-linux-gnueabi-gcc -mbig-endian'
# There are no headers for VAX, and ARM's describe the same sizes.
vax='vax-netbsdelf-gcc -U__NetBSD__ -D__ARM_EABI__'
vax="$vax -D_Float32=float -D_Float64=double -D_Float32x=double"
vax="$vax -idirafter /usr/arm-linux-gnueabi/include"

case $1 in
vax) cc="$vax -fno-pic" ;;
vax-pic) cc=$vax ;;
arm-be32) cc="$arm -march=armv5te -fno-pic" ;;
arm-be8) cc="$arm -march=armv7-a -marm -fPIC" ;;
thumb-be8) cc="$arm -march=armv7-a -mthumb -fno-pic -ffunction-sections" ;;
aarch64-be) cc='aarch64-linux-gnu-gcc -mbig-endian -fPIC' ;;
clang-aarch64-large)
	cc='clang-19 --target=aarch64-linux-gnu -mcmodel=large -fno-pic'
	;;
clang-v6m-xo)
	cc='clang-19 --target=thumbv6m-linux-gnueabi -mexecute-only -fno-pic'
	;;
amd64-pic) cc='x86_64-linux-gnu-gcc -fPIC -ffunction-sections' ;;
*) exit 2 ;;
esac

# Two headers that may be empty: libiberty's settings, which are given below,
# and the list of what big-endian glibc lacks.
mkdir -p gnu
touch config.h gnu/stubs-lp64_be.h

have='-DUNSIGNED_64BIT_TYPE=uint64_t -DTIME_WITH_SYS_TIME'
for feature in STRING_H STDLIB_H UNISTD_H LIMITS_H STDINT_H INTTYPES_H \
    FCNTL_H SYS_TYPES_H SYS_STAT_H SYS_WAIT_H SYS_TIME_H TIME_H UINTPTR_T \
    STRERROR STRSIGNAL PSIGNAL WAITPID; do
	have="$have -DHAVE_$feature"
done
shift
# shellcheck disable=SC2086 # lists of words
$cc -O2 -w -c -D_GNU_SOURCE -DSTDC_HEADERS $have \
    -I. -I"${1%/*}/../include" "$@"
