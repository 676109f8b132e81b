# Compiling as a foreign kernel's build would, for each CPU.

# shellcheck source=tests/cpu/common.sh
. "$KOBJ_SOURCE/tests/cpu/common.sh"

# Print the command of COMPILER (gcc or clang) for TARGET. It sees no headers
# but the compiler's own.
compiler()
{
	if [ "$2" = armeb ]; then
		describe_cpu arm
		gcc="$tools-gcc -mcpu=cortex-a15 -mbig-endian"
	else
		describe_cpu "$2"
	fi
	[ "$1" = gcc ] && cc=$gcc || cc=$clang
	echo "$cc -ffreestanding -fno-pic -nostdinc $defines" \
	    "-isystem $($cc -print-file-name=include)"
}

# Compile the loader for TARGET into objects here: COMPILER TARGET FLAG...
compile_loader()
{
	cc=$(compiler "$1" "$2")
	describe_cpu "${2%eb}"
	arch=$handler
	shift 2
	ln -sfn "$KOBJ_SOURCE/sys" "$KOBJ_SOURCE/arch" .
	for file in sys/kobj/*.c "$arch"/*.c; do
		# shellcheck disable=SC2086
		$cc -std=c11 -Wall -Wextra -Werror -Isys/include -I"$arch" \
		    "$@" -c -o "$(echo "${file%.c}" | tr / -).o" "$file" ||
		    return
	done
}

# Fail if the objects here use a symbol that none defines and FILE lacks.
check_undefined_symbols()
{
	atf_check -o save:symbols llvm-nm-19 --extern-only --portability ./*.o
	atf_check -o ignore grep '^kld_load T' symbols
	awk -v helpers="^($gcc_helpers)\$" '
	    $2 == "U" && $1 !~ helpers { used[$1] }
	    $2 ~ /^[A-TV-Z]$/ { defined[$1] }
	    END { for (name in used) if (!(name in defined)) print name }' \
	    symbols >needed
	atf_check -s exit:1 grep -v -x -F -f "$1" needed
}

# add_case_per_compiler FUNCTION [CPUS]: a case COMPILER_TARGET for each pair,
# which calls the function with the two. By default it is for every CPU.
add_case_per_compiler()
{
	pairs=gcc_armeb
	for target in ${2-$CPUS}; do
		describe_cpu "$target"
		pairs="$pairs gcc_$target ${clang:+clang_$target}"
	done
	for pair in $pairs; do
		atf_test_case "$pair"
		eval "${pair}_body() { $1 ${pair%_*} ${pair#*_}; }"
		atf_add_test_case "$pair"
	done
}

# The names on the manual's list of what a kernel must supply.
supplied_by_kernel()
{
	sed -n 's/^The loader calls only //p' "$KOBJ_SOURCE/docs/porting.md" |
	    awk -F '`' '{ for (i = 2; i <= NF; i += 2) print $i }'
}
