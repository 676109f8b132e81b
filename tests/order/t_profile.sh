# shellcheck shell=sh
# The profiles that kobj order reads.
# shellcheck disable=SC2016 # DTrace's backquotes

# shellcheck source=tests/order/common.sh
. "$(atf_get_srcdir)/common.sh"

profile_as_people_save_it()
{
	module a b c
	for text in 'c\tb\t9\nb   a 2' 'c b 9\r\nb a 2\r\n' \
	    '\0357\0273\0277c b 9\n\n  b a 2  \n' '# c a 99\nc b 0x10\nb a 2 # x\n' \
	    '.text.c .text.b 9\n.text.b a 2\n'; do
		profiled "$text" 'c b a'
	done
}

names_from_elsewhere()
{
	use amd64
	{
		functions_of 16 a b c
		echo 'call import'
	} | assemble
	profiled 'c import 9\n' 'c'
	profiled 'a c 1\ngone b 9\ngone b 9\n' 'b a c' "profile:2: .*gone" "profile:3: .*gone"
	profiled 'b +16 1\nc a 9\n' 'c a' 'profile:1: .*past the end'
	profiled '' '' 'no hot code'
}

malformed_profiles()
{
	module a b
	for line in 'a b' 'a b 1 2' 'a b -1' 'a b 1.5' 'a b many' 'a,b,1' \
	    'a b 99999999999999999999' 'a +x 1' 'a 5' 'a b c 1' 5; do
		saved profile "a b 1\n\n$line\n"
		atf_check -s exit:1 -e match:'profile:3: ' \
		    kobj order --profile profile --plot plot.svg m.o
		atf_check test ! -e plot.svg
	done
}

folded_stacks()
{
	module cold a b c d e
	profiled 'c;a;b 5\n' 'c a b'
	profiled 'a;b 1\nd;e 3\na;b 3\nc;cold 0\n' 'a b d e'
	profiled 'a 1\nidle 99\nc 7\n' 'c a'
	profiled 'sh;read;c;qsort;a;memcpy 5\nswapper;idle 90\ne 1\n 7\n' 'c a e'
	profiled 'c;c;c;a 5\n' 'c a'
	profiled 'c;a 5\nd e 2\n' 'c a d e'
	profiled 'sh;m::f(int) 5\n' '' 'no hot code.*as nm prints'
	profiled '\0357\0273\0277c;a 5\r\n\r\n# cold;a 9\r\n a; b\t4 # was 3' 'c a b'
}

decorated_frames()
{
	module cold a b
	for frame in 'm`%s' 'm`%s+0x1c' 'm.ko`%s+0x1c' '%s_[k]' '%s_[j]' \
	    '%s+0x1c_[k]' 'm`%s+0x1c_[k]' '%s+28' '%s+0x1c/0x80 [m]' \
	    '%s (/lib/m.ko)' 'renamed`%s' 'netbsd`%s'; do
		# shellcheck disable=SC2059 # the frame is the format
		profiled "$(printf "Worker #2;[unknown];0xffff81;$frame;$frame" b a) 3" \
		    'b a'
	done
	profiled 'b;cold_[i];a 3\n#m`cold;m`a 9\n' 'b a'
}

# Statics of the kernel and of other modules may bear our functions' names.
frames_of_other_modules()
{
	module cold a b
	profiled 'netbsd`cold;mm`cold+0x8 9\nzfs`cold;m`b;m`a 3\n' 'b a'
	profiled 'genunix`cold 9\nkernel`cold;renamed`b;renamed`a 3\n' 'b a'
	profiled 'cold ([kernel.kallsyms]);b [x];a [x] 3\n' 'b a'
	mv m.o nf-nat.ko
	saved profile 'cold [nf];a [nf_nat] 3\n'
	atf_check -o inline:'a\n' -e ignore \
	    kobj order --profile profile ./nf-nat.ko
}

malformed_stacks()
{
	module a b
	for line in 'a;b' 'a;b;1' 'a;b -1' 'a;b 1.5' 'a;b 1,000' 'a;b many' \
	    'a;b 1 2' 'a;b 99999999999999999999'; do
		saved profile "a;b 1\r\n\r\n$line\r\n"
		atf_check -s exit:1 -e match:'profile:3: ' \
		    kobj order --profile profile m.o
	done
}

# named NAME...: a module in which each is a function, in the section .text.NAME
named()
{
	use amd64
	for name; do
		name=$(printf %s "$name" | sed 's/[\\"]/\\&/g')
		printf '.section ".text.%s", "ax"\n' "$name"
		printf '.type "%s", @function\n"%s": nop\n' "$name" "$name"
	done | assemble
}

# The loader must move the hot function ahead of the decoys, and no other.
any_name()
{
	for hot in 'Box([]const u8).get' 'a  b' '#a' 'a #b' 'a 1 #b' '# a' ' a' \
	    'a ' '*' 'a*' '[ab]' 'a?' 'a[ #' 'a;b' '{a}' 'a`b' 'a+0x1' 'a_[k]' \
	    '+a' 12 'a 12' '@"a b"' SECTIONS "$(printf 'a\302\240')" \
	    "$(printf '\357\273\277a')" "$(printf 'a\tb')"; do
		named ab b "$hot" first
		for form in 'first %s 9\n' 'first 9\n%s 1\n' '%s first 9 # why\n' \
		    'sh;first;%s 9\n' 'm`first;m`%s+0x0 9\n' 'first 9\n%s;x 1\n'; do
			# shellcheck disable=SC2059 # the form is the format
			printf "$form" "$hot" >profile
			atf_check -o save:order -e save:stderr \
			    kobj order --profile profile m.o
			warned
			atf_check -o save:map kobj link --order order m.o
			atf_check_equal '6 4 5' "$(cut -f 4,5 map |
			    awk '/\.text\./ && !/first/ { print $1 }' |
			    paste -s -d ' ' -)"
		done
	done
}

names_that_divide_in_two_ways()
{
	named a 'a b' 'b c' c
	saved profile 'a b c 1\n'
	atf_check -s exit:1 -e match:'profile:1: .*tab' \
	    kobj order --profile profile m.o
	saved profile 'a b\tc 1\n'
	atf_check -o inline:'a b\nc\n' -e ignore kobj order --profile profile m.o
	saved profile 'b c gone 1\n'
	atf_check -o inline:'b c\n' -e match:'profile:1: warning.*: gone' \
	    kobj order --profile profile m.o
}

warnings_are_bounded()
{
	module a
	{
		printf 'a %0100000d 1\n' 0
		seq -f 'a gone%g 1' 49999
	} >profile
	computes a --profile profile
	atf_check_equal 20 "$(grep -c 'not in the module' stderr)"
	atf_check -o match:'^kobj: 50000 warnings' cat stderr
	atf_check test "$(wc -c <stderr)" -le 2000
}

# within BYTES [OPTION]...: kobj order runs in so much memory, and 16 MiB.
within()
{
	bytes=$1
	shift
	atf_check -o save:order -e ignore \
	    prlimit --data=$((bytes + 16777216)) kobj order "$@" m.o
	atf_check test -s order
}

# The manual's bound, on the densest input: each 3 bytes are a new call.
memory_per_byte()
{
	use amd64
	awk 'BEGIN {
		for (i = 0; i < 52 * 52; i++)
			name[i] = sprintf("%c%c", letter(i / 52), letter(i % 52))
		for (i in name)
			printf ".section .text.%s, \"ax\"; \"%s\": nop\n", name[i], name[i]
		for (step = 1; step <= 150; step++) {
			for (i = 0; i < 2699; i++)
				printf "%s;", name[i * step % 2699] >"profile"
			print " 1" >"profile"
		}
	}
	function letter(n) { return int(n) + (n < 26 ? 65 : 71) }' | assemble
	within $((100 * $(cat m.o profile | wc -c))) --profile profile

	# In CREL a relocation takes one byte.
	printf '.data; x: .byte 0; .text; f: .rept 1100000; .byte x; .endr\n' >m.s
	atf_check llvm-mc-19 -triple=x86_64 --crel -filetype=obj -o m.o m.s
	within $((100 * $(wc -c <m.o)))

	# A function need take no room in the file.
	echo '.section .big, "ax", @nobits; f: .skip 400000000' | assemble
	seq -f 'f +%.0f 1' 0 40000 399999999 >profile
	within $((100 * $(cat m.o profile | wc -c))) --profile profile
}

atf_init_test_cases()
{
	add profile_as_people_save_it
	add names_from_elsewhere
	add malformed_profiles
	add folded_stacks
	add decorated_frames
	add frames_of_other_modules
	add malformed_stacks
	add any_name
	add names_that_divide_in_two_ways
	add warnings_are_bounded
	add memory_per_byte
}
