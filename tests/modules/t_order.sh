# A module lies in the order asked for, however it comes to be loaded.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

by_flag() {
	both_distances <<'END'
# ordered_by LINES FUNCTIONS VARIABLES
ordered_by() {
	printf "$1" >order
	modload -f -O order ordered
	prints "$2" kobj call function_order
	prints "$3" kobj call variable_order
	modunload ordered
}
ordered_by 'three\none\ntwo\ndata_two\ndata_three\n' 312 231
ordered_by '.text.two\n.text.t*\n.*data.data_one\n.*data.*o\n' 231 123
ordered_by 'three\ndata_three\n*\none\ndata_two\n' 321 312
ordered_by '\357\273\277two\r\n# note\r\n one \r\ndata_two\r\ndata_one' 213 213
ordered_by 'absent\none\nthree\ndata_one\ndata_three\n' 132 132 2>warning
grep -q 'order:1: .*absent' warning

echo 'SECTIONS { .text : { *(.text.two) } }' >order
refuses 'order:1: .*linker script' modload -f -O order ordered
refuses 'order file absent: No such file' modload -f -O absent ordered
nothing_left
END
}

# NAME.order serves a module that is named, required, or loaded at boot.
beside_the_module() {
	own_modules base left right top
	for first in depth modcmd; do
		for name in base left right top; do
			echo "${name}_$first" >path/$name/$name.order
		done
		export first
		session --boot left <<'END'
first_section() {
	layout "$1" | head -n 1
}
modload top
for name in base left right top; do
	prints ".text.${name}_$first" first_section $name
done
prints 3 kobj call top_depth
modunload top
other=depth
[ "$first" != depth ] || other=modcmd
echo "top_$other" >order
modload -O order top
prints ".text.top_$other" first_section top
END
	done
}

# Alignment, link sets and constructors hold under any order.
at_random() {
	session --far <<'END'
modload sections
layout sections | uniq >names
modunload sections
events 'init 43,fini' '^(init|fini)'
for seed in 1 2 3 4; do
	shuffle $seed <names >order
	modload -O order sections
	prints 0 kobj call check_sections
	lies_in_order sections order
	modunload sections
	events 'construct_200,construct_1000,construct_last,init 43,'\
'fini,destruct_first,destruct_1000,destruct_200' .
done
nothing_left
END
}

beside_a_prelinked_module() {
	session <<'END'
echo three >p.order
kobj pack --prelink --order p.order --output p.kmod "$(file_of ordered)"
refuses 'p\.order lies beside a prelinked module' modload -f p.kmod
rm p.order
modload -f p.kmod
END
}

# Twenty loads give one order of three things once in 10^14 times.
shuffled() {
	session --far <<'END'
for round in $(seq 20); do
	modload -f -R ordered
	kobj call function_order >>functions
	kobj call variable_order >>variables
	modunload ordered
	[ "$(sort -u functions | wc -l)" -eq 1 ] ||
	    [ "$(sort -u variables | wc -l)" -eq 1 ] || break
done
[ "$round" -lt 20 ] || fail 'the order never changes'
printf 'three\none\ntwo\n' >order
for round in 1 2 3; do
	modload -f -R -O order ordered
	prints 312 kobj call function_order
	modunload ordered
	modload -R sections
	prints 0 kobj call check_sections
	modunload sections
	events 'construct_200,construct_1000,construct_last,init 43,'\
'fini,destruct_first,destruct_1000,destruct_200' .
done
modunload console
refuses 'cannot be laid out anew' modload -f -R console
nothing_left
END
}

atf_init_test_cases() {
	# A prelinked module's order is fixed, and a listed section is not shuffled.
	never prelinked by_flag beside_the_module at_random shuffled \
	    beside_a_prelinked_module
	never ordered shuffled
	for behaviour in by_flag beside_the_module at_random shuffled; do
		cases $behaviour "$EVERY"
	done
	cases beside_a_prelinked_module "$HOSTS"
}
