#!/bin/sh
# Compile files of zlib and libiberty into the current directory.
#
# usage: compile.sh CPU COMPILER SOURCE...
set -eu

KOBJ_SOURCE=$(dirname "$0")/../..
# shellcheck source=tests/cpu/common.sh
. "$KOBJ_SOURCE/tests/cpu/common.sh"

describe_cpu "$1"
shift
cc=$(corpus_compiler "$1")
[ -n "$cc" ]

# These headers may be empty: libiberty's settings, which are given below, and
# the lists of what glibc lacks for an ABI that is not the toolchain's own.
mkdir -p gnu
touch config.h gnu/stubs-lp64_be.h gnu/stubs-ilp32.h
touch gnu/stubs-o32_hard_2008.h gnu/stubs-n64_hard.h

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
