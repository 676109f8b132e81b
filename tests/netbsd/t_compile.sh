# The files that files.kobj lists compile for every CPU, with the warnings of
# NetBSD's kernel build, and need nothing that the doubles do not declare.

# shellcheck source=tests/port/compilers.sh
. "$KOBJ_SOURCE/tests/port/compilers.sh"

WARNINGS='-Wall -Wextra -Wcast-qual -Wmissing-prototypes -Wold-style-definition
    -Wpointer-arith -Wshadow -Wstrict-prototypes -Wwrite-strings -Werror'

compiles()
{
	port=$KOBJ_SOURCE/sys/netbsd
	doubles=$KOBJ_SOURCE/tests/netbsd/doubles
	files=$(awk '$1 == "file" && $3 == "modular" { print $2 }' \
	    "$port/files.kobj")

	for file in $files; do
		# shellcheck disable=SC2086
		$(compiler "$1" "$2") -std=gnu99 -Og $WARNINGS -I"$port" \
		    -I"$KOBJ_BUILD/netbsd/include" -I"$doubles" \
		    -I"$KOBJ_SOURCE/sys/include" -I"$KOBJ_SOURCE/arch/${2%eb}" \
		    -DKLD_TYPES_HEADER='<kobj_types.h>' -c "$port/$file" ||
		    atf_fail "$file does not compile"
	done
	{
		supplied_by_kernel
		echo module_map
		grep -o '\w*' "$doubles/kernel.h" | grep -v '^kobj_'
	} >allowed
	check_undefined_symbols allowed
}

atf_init_test_cases()
{
	add_case_per_compiler compiles
}
