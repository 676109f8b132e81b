# Compiling as a foreign kernel's build would, for each CPU.

# Print the command of COMPILER (gcc or clang) for TARGET. It sees no headers
# but the compiler's own.
compiler()
{
	case $1-$2 in
	gcc-arm) cc='arm-linux-gnueabi-gcc -marm -mcpu=strongarm110' ;;
	gcc-armeb) cc='arm-linux-gnueabi-gcc -mcpu=cortex-a15 -mbig-endian' ;;
	gcc-aarch64) cc='aarch64-linux-gnu-gcc -mgeneral-regs-only' ;;
	gcc-amd64) cc='x86_64-linux-gnu-gcc -mcmodel=kernel -mno-sse' ;;
	gcc-vax) cc='vax-netbsdelf-gcc -U__NetBSD__' ;;
	clang-arm) cc='clang-19 --target=armv4-none-gnueabi' ;;
	clang-aarch64) cc='clang-19 --target=aarch64-none-elf' ;;
	clang-amd64) cc='clang-19 --target=x86_64-none-elf' ;;
	esac
	echo "$cc -ffreestanding -fno-pic -nostdinc" \
	    "-isystem $($cc -print-file-name=include)"
}

# Compile the loader for TARGET into objects here: COMPILER TARGET FLAG...
compile_loader()
{
	cc=$(compiler "$1" "$2")
	arch=arch/${2%eb}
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
	awk '
	    $2 == "U" { used[$1] }
	    $2 ~ /^[A-TV-Z]$/ { defined[$1] }
	    END { for (name in used) if (!(name in defined)) print name }' \
	    symbols >needed
	atf_check -s exit:1 grep -v -x -F -f "$1" needed
}

# Add a case COMPILER_TARGET for each pair, which calls FUNCTION with the two.
add_case_per_compiler()
{
	for pair in gcc_arm gcc_armeb gcc_aarch64 gcc_amd64 gcc_vax \
	    clang_arm clang_aarch64 clang_amd64; do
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
