# The files that files.kobj lists compile for every CPU, with the warnings of
# NetBSD's kernel build, and need nothing that the doubles do not declare.
# They define no global name but those of kobj(9) and with our own prefix.

# shellcheck source=tests/port/compilers.sh
. "$KOBJ_SOURCE/tests/port/compilers.sh"

WARNINGS='-Wall -Wextra -Wcast-qual -Wmissing-prototypes -Wold-style-definition
    -Wpointer-arith -Wshadow -Wstrict-prototypes -Wwrite-strings -Werror'

KOBJ_9='kobj_(affix|find_section|load|load_mem|setname|stat|unload)'
OUR_NAMES='kld_.*'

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
	for file in $files; do
		# shellcheck disable=SC2086
		$(compiler "$1" "$2") -std=gnu99 -Og $WARNINGS -I"$port" \
		    -I"$KOBJ_BUILD/netbsd/include" -I"$doubles" \
		    -I"$KOBJ_SOURCE/sys/include" -I"$KOBJ_SOURCE/$handler" \
		    -DKLD_TYPES_HEADER='<kobj_types.h>' -c "$port/$file" ||
		    atf_fail "$file does not compile"
	done
	{
		supplied_by_kernel
		echo module_map
		declared_by_doubles
	} >allowed
	check_undefined_symbols allowed
	check_defined_symbols
}

atf_init_test_cases()
{
	add_case_per_compiler compiles "$(cpus_with suites netbsd)"
}
