# shellcheck shell=sh
# kobj order.

# shellcheck source=tests/order/common.sh
. "$(atf_get_srcdir)/common.sh"

chains()
{
	module cold a b c d e
	profiled 'c a 5\n' 'c a'
	profiled 'a b 1\nd e 9\n' 'd e a b'
	profiled 'a b 1\nd e 3\na b 3\n' 'a b d e'
	profiled 'a b 0\nc c 2\nd e 1\n' 'c d e'
	# Two chains turn so that the parties of the call between them meet.
	profiled 'a b 9\nc d 8\na c 7\n' 'd c a b'
	# Calls between chains add up: 3 and 3 outweigh the 4 to d.
	profiled 'a b 9\nb d 4\nb c 3\na c 3\n' 'a b c d'
	profiled 'a b 18446744073709551615\na b 9\nc d 99\n' 'a b c d'
}

embedded_profile()
{
	for target in x86_64 aarch64 aarch64_be armv7 armebv7; do
		for encoding in --crel=0 --crel; do
			{
				functions_of 16 a b c d e
				printf '.cg_profile %s\n' 'a, b, 255' 'e, c, 256'
			} >m.s
			atf_check llvm-mc-19 -triple=$target-none-elf $encoding \
			    -filetype=obj -o m.o m.s
			computes 'e c a b'
		done
	done
	profiled 'd a 1\n' 'd a'
}

call_relocations()
{
	cat >m.c <<-END
		#define FUNCTION __attribute__((noipa)) int
		int import(int), (*pointer)(int);
		FUNCTION unrelated(int x) { return x; }
		static FUNCTION leaf(int x) { return x + 1; }
		__attribute__((cold)) FUNCTION complain(int x) { return import(x); }
		FUNCTION middle(int x) { return leaf(x) * leaf(2) * leaf(3); }
		FUNCTION takes_address(void) { pointer = leaf; return 0; }
		FUNCTION top(int x) { return middle(x) ? 1 : complain(x); }
	END
	atf_check "$tools-gcc" -O2 -fno-reorder-blocks-and-partition \
	    -ffunction-sections -c m.c
	atf_check -o save:order -e ignore kobj order m.o
	atf_check -o inline:'top\nmiddle\nleaf\n' head -n 3 order
	atf_check -o match:unrelated -o not-match:complain cat order
}

classes_of_text()
{
	use amd64
	{
		functions_of 16 exit plain
		printf '.section .text.%s.%s, "ax"; %s: call plain\n' \
		    unlikely u u exit e e startup s s hot h h
	} | assemble
	computes 'h exit plain'
}

# Each name must select one section, and read back as it was written.
awkward_names()
{
	use amd64
	printf '.section .text.a, "ax"; same: nop\n' | assemble
	mv m.o first.o
	assemble <<-END
		.section .text.b, "ax"; same: nop
		.section .text.c, "ax"; "#c": nop
		.section .text.d, "ax"; "*": nop
		.section .text.e, "ax"; "<e&\$>": nop
	END
	mv m.o second.o
	atf_check ld -r -o m.o first.o second.o
	profiled '.text.d .text.c 9\n.text.c .text.b 8\n.text.b .text.e 7\n' \
	    '.text.d .text.c .text.b <e&$>'
	atf_check -o ignore -e ignore kobj order --plot plot.svg m.o
	atf_check -o match:'<e&\$>' xmllint --xpath 'string(/)' plot.svg
	profiled 'same same 1\n' '.text.a .text.b' 'profile:1: .*several.*same'
}

line_endings_in_names()
{
	module a b c
	atf_check llvm-objcopy-19 --redefine-sym "a=$(printf 'a\nb ')" \
	    --redefine-sym "b=$(printf 'b\r')" m.o
	computes '.text.a .text.b c'
}

# reports KIND SECTIONS STEM: ./report must agree with the loader's maps.
reports()
{
	atf_check -o save:map kobj link m.o
	pages=$(span 4096 "$3") lines=$(span 64 "$3")
	atf_check -o save:map kobj link --order order m.o
	pages="$pages to $(span 4096 "$3") pages"
	lines="$lines to $(span 64 "$3") cache lines"
	atf_check -o match:"^hot $1: .* $2 of .*$pages and $lines" cat report
}

# Data that only cold code uses lies between that of the hot.
hot_data()
{
	{
		echo '#define FUNCTION __attribute__((noipa)) int'
		for n in cold1 b cold2 a cold3; do
			cat <<-END
				const int table_${n}[2000] = { 1 }, row_${n}[9] = { 1 };
				int value_${n}[9] = { 1 }, spare_${n}[2000] = { 1 };
				static int zero_${n}[9];
				FUNCTION $n(int i)
				{
					return table_${n}[i] + row_${n}[i] +
					    value_${n}[i] + zero_${n}[i]++;
				}
			END
		done
	} >m.c
	atf_check "$tools-gcc" -O2 -ffunction-sections -fdata-sections \
	    -fno-asynchronous-unwind-tables -c m.c
	saved profile 'a b 9\n'
	atf_check -o save:order -e save:report \
	    kobj order --profile profile --plot plot.svg m.o
	atf_check_equal 'a b row_a row_b table_a table_b' \
	    "$(head -n 6 order | paste -s -d ' ' -)"
	# PowerPC's table of addresses is hot data too.
	atf_check_equal 'value_a zero_a value_b zero_b' \
	    "$(tail -n +7 order | grep -Fvx .got2 | paste -s -d ' ' -)"
	reports 'read-only data' 4 rodata
	reports 'data and bss' "$(tail -n +7 order | wc -l)" 'data|bss|got2'
	atf_check -o match:'zero_b: 36 bytes, for b' \
	    -o match:'after: hot data and bss spans 1 pages' \
	    xmllint --xpath 'string(/)' plot.svg
}

# Each object brings its own part of PowerPC's table, and its own base there.
data_behind_got2()
{
	use powerpc
	for compiler in "$tools-gcc" "$tools-gcc -mbss-plt" \
	    'clang-19 --target=powerpc-netbsd'; do
		for n in 1 2; do
			cat >$n.c <<-END
				int a$n = 1, b$n = 1, c$n = 1;
				int f$n(void) { return a$n + c$n; }
				int g$n(void) { return b$n; }
			END
			atf_check -x "$compiler -O2 -fPIC -ffunction-sections \
			    -fdata-sections -c $n.c"
		done
		atf_check "$tools-ld" -r -o m.o 1.o 2.o
		saved profile 'g1 f2 9\n'
		atf_check -o save:order -e ignore kobj order --profile profile m.o
		atf_check -o inline:'.got2\na2\nb1\nc2\nf2\ng1\n' \
		    env LC_ALL=C sort order
	done
}

one_section_for_all()
{
	use amd64
	printf '.type %s, %%function; %s: nop\n' a a b b | assemble
	profiled 'b a 1\n' .text 'warning: .*-ffunction-sections'
}

# span UNIT [STEM]: how many units hold a section that ./order names, by ./map.
span()
{
	grep -E "\.(${2:-text})(\.($(paste -s -d '|' order)))?\$" map |
	    grep -v '	0x0	' |
	    while read -r _ address size _; do
		seq $((address / $1)) $(((address + size - 1) / $1))
	done | sort -u | wc -l
}

# A fifth of 600 functions call each other: enough for tiers and spreading.
large_module()
{
	use amd64
	for n in $(seq 600); do
		functions_of $((n * 37 % 700 + 1)) "f$n"
		printf 'call f%d\n' $(((n * 7 % 120 + 1) * 5)) 1
		echo .p2align $((n % 5))
	done | assemble
	seq 5 5 600 | awk '{ print "f" $1, "f" ($1 * 7 % 120 + 1) * 5, $1 }' \
	    >profile
	atf_check -o save:order -e save:report \
	    kobj order --profile profile --plot plot.svg m.o
}

report_agrees_with_the_loader()
{
	large_module
	seq -f f%g 5 5 600 | sort >wanted
	atf_check -o file:wanted sort order
	link
	before=$(span 4096)
	atf_check -o match:"^before: $before pages, $(span 64) cache lines" \
	    cat report
	link --order order
	atf_check -o match:"^after: $(span 4096) pages, $(span 64) cache lines" \
	    cat report
	atf_check test $((2 * $(span 4096))) -le "$before"
	atf_check -o inline:'1200\n' \
	    xmllint --xpath 'count(//*[local-name() = "path"])' plot.svg
}

# Of five page-sized functions, each runs only its first line. Back to back
# they would all need one set; a small function between them gives each its own.
hot_lines_are_spread_over_the_sets()
{
	use amd64
	{
		functions_of 4096 b1 b2 b3 b4 b5
		functions_of 64 s1 s2 s3 s4
	} | assemble
	{
		printf 'b%d b%d 100\n' 1 1 1 2 2 3 3 4 4 5
		printf 's%d s%d 60\n' 1 1 2 2 3 3 4 4
		printf 'b%d +0 100\n' 1 2 3 4 5
	} >profile
	atf_check -o save:order -e ignore kobj order --profile profile m.o
	link --order order
	for n in 1 2 3 4 5; do
		echo $(($(address_of .text.b$n) % 4096))
	done | sort -u >sets
	atf_check test "$(wc -l <sets)" -ge 3
}

# Each hot function runs 64 of its 80 bytes. With one that is seldom called
# between them, both start a line and need no second one.
hot_parts_fill_whole_lines()
{
	use amd64
	for n in 1 2; do
		functions_of 80 "h$n"
		functions_of 48 "s$n"
		printf 'main %s\n' "h$n 100000" "s$n 2" >&3
		seq -f "h$n +%g 100000" 0 16 48 >&3
	done 3>profile >source
	printf '%s\n' '- main 1' 'main +0 1' >>profile
	functions_of 20000 main | cat source - | assemble
	atf_check -o save:order -e ignore kobj order --profile profile m.o
	link --order order
	for n in 1 2; do
		atf_check_equal 0 $(($(address_of ".text.h$n") % 64))
	done
}

# Two parts share a helper. Each has hotter and cooler functions, so to sort
# by heat alone would mix them.
parts_stay_apart()
{
	use amd64
	for n in $(seq 40); do
		functions_of 512 "a$n" "b$n"
		for part in a b; do
			echo "${part}1 $part$n $((n % 2 * 200 + 100))"
			echo "$part$n helper 1000"
		done >&3
	done 3>profile >source
	functions_of 64 helper | cat source - | assemble
	atf_check -o save:order -e ignore kobj order --profile profile m.o
	atf_check_equal 'a b' "$(grep -v helper order | sed -n '1,30p; 51,80p' |
	    cut -c 1 | uniq | sort | paste -s -d ' ' -)"
}

# record.sh, as the manual shows it. The counts are known from the source.
profile_of_a_real_run()
{
	cat >demo.c <<-END
		#define FUNCTION __attribute__((noipa)) int
		FUNCTION unused(int x) { return x * x; }
		FUNCTION leaf(int x) { return x + 1; }
		FUNCTION tail(int x) { return leaf(x); }
		FUNCTION work(int n)
		{
			int sum = 0;
			while (n-- > 0)
				sum += tail(n) + tail(1);
			return sum;
		}
	END
	atf_check gcc -O2 -ffunction-sections -c -o demo.o demo.c
	atf_check -o save:profile -e inline:'63\n' \
	    "$(atf_get_srcdir)/profile/record.sh" demo \
	    sh -c 'modload -f ./demo.o && kobj call work 9'
	atf_check -o inline:'- work 1\ntail leaf 18\nwork tail 18\n' \
	    sed '/ +/d; s/\.text\.//g' profile
	atf_check -o match:'^.text.leaf \+0 18$' cat profile
	mv demo.o m.o
	computes 'work tail leaf' --profile profile
}

failures()
{
	module a b
	saved profile 'a b 1\n'
	cp m.o saved.o
	atf_check -o match:'^usage: kobj order' kobj order --help
	atf_check -s exit:2 -e match:usage kobj order
	atf_check -s exit:2 -e match:usage kobj order m.o m.o
	atf_check -s exit:1 -e match:absent kobj order absent
	atf_check -s exit:1 -e match:absent kobj order --profile absent m.o
	atf_check -s exit:1 -e match:'profile.*ELF' kobj order profile
	atf_check -s exit:1 -o ignore -e match:absent \
	    kobj order --plot absent/p.svg m.o
	for input in m.o profile; do
		atf_check -s exit:1 -e match:$input \
		    kobj order --profile profile --plot $input m.o
	done
	atf_check cmp m.o saved.o
	atf_check -s exit:1 -e ignore -x 'kobj order --plot p.svg m.o >/dev/full'
	atf_check test ! -e p.svg
}

atf_init_test_cases()
{
	add chains
	add embedded_profile
	add_everywhere call_relocations
	add classes_of_text
	add awkward_names
	add line_endings_in_names
	add_everywhere hot_data
	add data_behind_got2
	add one_section_for_all
	add report_agrees_with_the_loader
	add hot_lines_are_spread_over_the_sets
	add hot_parts_fill_whole_lines
	add parts_stay_apart
	add profile_of_a_real_run
	add failures
}
