#!/bin/sh
# Cold loads beside warm ones, on a sample of each CPU's modules that SEED
# picks. Release 0.1.0, from this repository's history, is timed in the same run.
set -eu
# shellcheck source=tests/bench/common.sh
. "$KOBJ_SOURCE/tests/bench/common.sh"

RELEASE=ca155dc
SAMPLE=100
# As kernels are built: no vector registers, and no help from the C library's
# knowledge of its functions.
KERNEL_FLAGS='-ffreestanding -mgeneral-regs-only -fno-stack-protector'

# engine NAME TREE FLAG...
engine()
{
	name=$1 tree=$2
	shift 2
	# shellcheck disable=SC2086 # a list of words
	cc -std=c11 -fPIC -fno-plt -fvisibility=hidden -shared $defines "$@" \
	    -I"$tree/sys/include" -I"$tree/arch/$arch" -o "$name.so" \
	    "$tree"/sys/kobj/*.c "$tree/arch/$arch"/*.c \
	    "$KOBJ_SOURCE/tests/bench/engine.c"
}

# The kernel has all that the sample imports.
prepare_sample()
{
	by_size "$set" | awk -v seed="${SEED:-1}" 'BEGIN { srand(seed) }
	    { print rand(), $0 }' | sort | head -n $SAMPLE | cut -d ' ' -f 2 >all
	xargs llvm-nm-19 -u -j <all | grep -v ':$' | LC_ALL=C sort -u >imports
	count=0
	: >plain
	: >crel
	: >prelinked
	while read -r module; do
		count=$((count + 1))
		# A module that the sample imports from gets names of its own.
		llvm-nm-19 -gU -j "$module" | LC_ALL=C sort |
		    LC_ALL=C comm -12 - imports | sed 's/.*/& &_/' >renames
		cp "$module" $count.ko
		[ ! -s renames ] || llvm-objcopy-19 --redefine-syms renames $count.ko
		echo $count.ko >>plain
		kobj pack --drop-signature --output $count.crel $count.ko >/dev/null
		echo $count.crel >>crel
		kobj pack --prelink --drop-signature --output $count.prelinked \
		    $count.ko >/dev/null
		echo $count.prelinked >>prelinked
	done <all
	awk -v count=$KERNEL_SYMBOLS 'NF { print; n++ }
	    END { while (n < count) print "kernel_function_" n++ }' imports |
	    LC_ALL=C sort >names
}

# contend LABEL ENGINE LOOKUP LIST
contend()
{
	entered=$((entered + 1))
	cp "$2.so" entry$entered.so
	echo "$1" >>labels
	arguments="$arguments ./entry$entered.so $3 $4"
}

# Debian's modules have no relocations for a section that is not loaded.
count_relocations()
{
	xargs llvm-readelf-19 -r <plain | grep -c ' R_'
}

measure_set()
{
	features=0 defines=
	case $set in
	armel | armhf) arch=arm features=0x7cf ;;
	arm64) arch=aarch64 ;;
	riscv64-modules) arch=riscv defines=-DKLD_WORD_BITS=64 ;;
	*) arch=$set ;;
	esac
	choose_addresses "$set"
	prepare_sample
	engine O2 "$KOBJ_SOURCE" -O2
	engine Os "$KOBJ_SOURCE" -Os
	# shellcheck disable=SC2086 # a list of words
	engine kernel "$KOBJ_SOURCE" -O2 $KERNEL_FLAGS
	entered=0 arguments=
	: >labels
	# For a CPU that the release lacks, the rows are multiples of -O2.
	if [ -d "release/arch/$arch" ]; then
		engine release release -O2
		contend '0.1.0 -O2' release sized plain
	fi
	contend '-O2' O2 sized plain
	contend '-Os' Os sized plain
	contend 'as a kernel' kernel sized plain
	contend '-O2, 64 buckets' O2 small plain
	contend '-O2, resolve' O2 search plain
	contend '-O2, CREL' O2 sized crel
	contend '-O2, prelinked' O2 sized prelinked
	contend '-Os, prelinked' Os sized prelinked
	# shellcheck disable=SC2086 # a list of words
	"$KOBJ_BUILD/tests/bench/boot" "${ROUNDS:-21}" "$base" $features names \
	    $arguments >figures
	paste labels figures | awk -F '\t' -v OFS='\t' -v set="$set" \
	    -v relocations="$(count_relocations)" '
	    NR == 1 { cold = $2; warm = $3 }
	    { print set, $1, $2, sprintf("%.2f", $2 / cold),
		sprintf("%.1f", 1000 * $2 / relocations), $3,
		sprintf("%.2f", $3 / warm), $4, $5, $6 }'
}

mkdir release
git -C "$KOBJ_SOURCE" archive $RELEASE sys arch | tar -x -C release
{
	row set build 'cold, us' 'x first' 'ns a relocation' 'warm, us' \
	    'x first' 'file bytes' 'peak bytes' 'by callback'
	for set in ${SETS:-arm64 amd64 armhf riscv64-modules}; do
		measure_set
	done
} >table
show cold "Loads of $SAMPLE modules" <table
