# shellcheck shell=sh
# kobj link --shuffle.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

# Each of six things has one word, which the table points at.
things()
{
	{
		cat
		echo '.section .rodata.table, "a"; .dc.a a, b, c, d, e, f'
	} | assemble
}

# orders COUNT [OPTION]...: for each seed, the six letters by address.
orders()
{
	count=$1
	shift
	for seed in $(seq "$count"); do
		kobj link --shuffle "$seed" --base $base --output image "$@" \
		    m.o >map
		read -r _ table _ <<-END
			$(grep -F .rodata.table map)
		END
		od -An -j $((table - base)) -N 24 -w24 -tu4 image
	done | awk '{
		for (i = 1; i <= 6; i++) {
			place = 1
			for (j = 1; j <= 6; j++)
				place += $j < $i
			at[place] = substr("abcdef", i, 1)
		}
		print at[1] at[2] at[3] at[4] at[5] at[6]
	}' >orders
	atf_check_equal "$count" "$(wc -l <orders)"
}

# is_uniform LETTERS: each is as often in each place among them. By chance,
# chi-squared passes 70 less than once in 1,000 times, even for six letters.
is_uniform()
{
	# shellcheck disable=SC2016 # awk's own
	tr -cd "$1\\n" <orders | atf_check awk -v n=${#1} -v letters="$1" '
	    { for (i = 1; i <= n; i++) seen[i, substr($0, i, 1)]++ }
	    END {
		for (i = 1; i <= n; i++)
			for (j = 1; j <= n; j++)
				sum += (seen[i, substr(letters, j, 1)] - NR / n)^2
		if (sum * n / NR > 70)
			print "chi-squared is", sum * n / NR
	    }'
}

functions_are_uniform()
{
	for name in a b c d e f; do
		echo ".section .text.$name, \"ax\"; $name: .long 0"
	done | things
	orders 300
	is_uniform abcdef
}

# A set of many sections is no likelier to come first than any other thing.
variables_are_uniform()
{
	things <<-END
		.section .data.a, "aw"; a: .long 0
		.section .bss.b, "aw", %nobits; b: .skip 4
		.comm c, 4, 4
		.section set, "aw", %progbits, unique, 1; d: .long 0
		.section .data.f, "aw"; f: .long 0
		.irp n, 2, 3, 4, 5
		.section set, "aw", %progbits, unique, \\n; .long 0
		.endr
		e: .long 0
	END
	orders 300
	is_uniform abcdf
	atf_check -s exit:1 grep -v de orders
}

commons_are_uniform()
{
	for name in a b c d e f; do
		echo ".comm $name, 4, 4"
	done | things
	orders 300
	is_uniform abcdef
}

commons_stay_apart_and_aligned()
{
	assemble <<-END
		.comm a, 3, 1; .comm b, 300, 256; .comm c, 8, 8; .comm d, 1, 64
		.section .rodata; .dc.a a, b, c, d
	END
	for seed in 1 2 3 4 5 6; do
		link --shuffle $seed
		at=$(address_of .rodata)
		for shape in '3 1' '300 256' '8 8' '1 64'; do
			echo "$(($(value_at "$at"))) $shape"
			at=$((at + width))
		done >extents
		echo "$((base + $(wc -c <image))) 0 1" >>extents
		# shellcheck disable=SC2016 # awk's own
		sort -n extents |
		    atf_check awk '$1 < end || $1 % $3 { exit 1 } { end = $1 + $2 }'
	done
}

listed_stay_together()
{
	for name in a b c d e f; do
		echo ".section .text.$name, \"ax\"; $name: .long 0"
	done | things
	printf 'e\n.text.b\nc\n' >order
	orders 200 --order order
	atf_check -s exit:1 grep -v ebc orders
	is_uniform adef
}

repeats()
{
	for name in a b c d e f; do
		echo ".section .text.$name, \"ax\"; $name: .dc.a a, f + 1"
	done | things
	link --shuffle 0x123456789
	mv image first
	link --shuffle 4886718345
	atf_check cmp first image
	holds .text.c "$(address_of .text.a)" $(($(address_of .text.f) + 1))
	link --shuffle 2
	atf_check -s exit:1 -o ignore cmp first image
}

one_text()
{
	echo '.text; f: .long 0; g: .long 0' | assemble
	atf_check -o ignore -e match:-ffunction-sections kobj link --shuffle 1 m.o
	atf_check -s exit:2 -e match:'takes a decimal' kobj link --shuffle x m.o
	atf_check -o ignore -e ignore kobj pack --prelink --output p.o m.o
	atf_check -s exit:1 -e match:'order is fixed' kobj link --shuffle 1 p.o
}

atf_init_test_cases()
{
	add_on i386 functions_are_uniform variables_are_uniform \
	    commons_are_uniform listed_stay_together one_text
	add_everywhere commons_stay_apart_and_aligned repeats
}
