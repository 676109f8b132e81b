# The files that files.kobj lists compile for every CPU, with the warnings of
# NetBSD's kernel build, and need nothing that the doubles do not declare.
# They define no global name but those of kobj(9) and with our own prefix.

# shellcheck source=tests/port/compilers.sh
. "$KOBJ_SOURCE/tests/port/compilers.sh"

WARNINGS='-Wall -Wextra -Wcast-qual -Wmissing-prototypes -Wold-style-definition
    -Wpointer-arith -Wshadow -Wstrict-prototypes -Wwrite-strings -Werror'

KOBJ_9='kobj_(affix|find_section|load_mem|load_vfs|stat|unload)'
OUR_NAMES='kld_.*'

# These are the values of MACHINE_CPU for which NetBSD has a loader.
NETBSD_CPUS='aarch64 alpha arm hppa i386 m68k mips powerpc riscv sh3 sparc
    sparc64 vax x86_64'

# The functions and variables that the doubles declare, less those that are ours.
declared_by_doubles()
{
	clang-19 -ffreestanding -fsyntax-only -Xclang -ast-dump \
	    -fno-color-diagnostics -x c "$doubles/kernel.h" |
	    sed -En "s/^.-(Function|Var)Decl [^']* (\\w+) '.*/\\2/p" |
	    grep -v '^kobj_'
}

check_defined_symbols()
{
	atf_check -o save:defined llvm-nm-19 --extern-only --defined-only \
	    --format=just-symbols --print-file-name ./*.o
	atf_check -o ignore grep ' kobj_affix$' defined
	atf_check -s exit:1 grep -Ev " ($KOBJ_9|$OUR_NAMES)\$" defined
}

compiles()
{
	port=$KOBJ_SOURCE/sys/netbsd
	doubles=$KOBJ_SOURCE/tests/netbsd/doubles
	files=$(awk '$1 == "file" { print $2 }' "$port/files.kobj")

	describe_cpu "${2%eb}"
	set -- "$(compiler "$1" "$2")" -I"$port" -I"$doubles" \
	    -I"$KOBJ_BUILD/netbsd/include" -I"$KOBJ_SOURCE/sys/include" \
	    -I"$KOBJ_SOURCE/$handler" -DKLD_TYPES_HEADER='<kobj_types.h>'
	cc="$1 -std=gnu99 -Og $WARNINGS"
	shift
	for file in $files; do
		$cc "$@" -c "$port/$file" || atf_fail "$file does not compile"
	done
	$cc "$@" -D__NetBSD_Version__=1000000000 -fsyntax-only \
	    "$port/kobj_vfs.c" || atf_fail "it does not suit a newer vn_open"
	{
		supplied_by_kernel
		echo module_map
		declared_by_doubles
	} >allowed
	check_undefined_symbols allowed
	check_defined_symbols
}

# config(1) chooses the handler by a modifier of make's, which sed can follow.
atf_test_case every_cpu_has_its_handler
every_cpu_has_its_handler_body()
{
	script=$(sed -n 's/.*{MACHINE_CPU\(:.*\)}.*/\1/p' \
	    "$KOBJ_SOURCE/sys/netbsd/files.kobj" | sed 's/:S/;s/g')
	for cpu in $NETBSD_CPUS; do
		echo "$cpu" | sed "$script"
	done | sort -u >chosen
	(cd "$KOBJ_SOURCE/arch" && printf '%s\n' */handler.h) |
	    sed 's,/.*,,' | sort >present
	atf_check -o empty comm -13 chosen present
}

atf_init_test_cases()
{
	atf_add_test_case every_cpu_has_its_handler
	add_case_per_compiler compiles
}
