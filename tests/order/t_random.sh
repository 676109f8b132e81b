# shellcheck shell=sh
# What must stay right under any order, tried under seeded random ones.

# shellcheck source=tests/order/common.sh
. "$(atf_get_srcdir)/common.sh"

members='1 2 3 4 5 6'

# in_random_orders CHECK: each order lists most of the sections, and a star.
in_random_orders()
{
	link
	{
		awk -F '\t' '$1 == "section" { print $5 }' map | sort -u
		echo '*'
	} >sections
	for seed in $members; do
		shuffled "$seed" <sections | sed 1d >order
		link --order order
		cksum <map >>layouts
		$1
	done
	atf_check test "$(sort -u layouts | wc -l)" -gt 3
}

# for_each_member <TEXT: repeat the text, with N replaced.
for_each_member()
{
	text=$(cat)
	for n in $members; do
		printf '%s\n' "$text" | sed "s/\\<N\\>/$n/g; s/_N/_$n/g"
	done
}

is_aligned()
{
	for n in $members; do
		for kind in text rodata data bss; do
			atf_check_equal 0 \
			    $(($(address_of ".$kind.x_$n") % (8 << n)))
		done
		holds ".data.x_$n" "$(address_of ".text.x_$n")" \
		    "$(address_of ".rodata.x_$n")" "$(address_of ".bss.x_$n")"
	done
	end=0
	while read -r _ address size _; do
		[ $((address)) -ge $end ] || atf_fail "overlap at $address"
		end=$((address + size))
	done <map
}

alignment()
{
	for_each_member <<-END | assemble
		.section .text.x_N, "ax"; .balign 8 << N; t_N: .skip 4 * N
		.section .rodata.x_N, "a"; .balign 8 << N; r_N: .skip N
		.section .bss.x_N, "aw", %nobits; .balign 8 << N; b_N: .skip N
		.section .data.x_N, "aw"; .balign 8 << N; .dc.a t_N, r_N, b_N
	END
	in_random_orders is_aligned
}

set_is_whole()
{
	start=$(address_of link_set_x | head -n 1)
	holds .data "$start" $((start + 6 * width))
	for n in $members; do
		atf_check_equal "$n" $(($(value_at $((start + (n - 1) * width)))))
	done
}

link_sets()
{
	{
		for_each_member <<-END
			.section link_set_x, "a", %progbits, unique, N
			member_N: .dc.a N
			.section .rodata.x_N, "a"; .dc.a 0
		END
		echo '.data; .dc.a __start_link_set_x, __stop_link_set_x'
	} | assemble
	in_random_orders set_is_whole
	printf 'member_5\n.rodata.x_2\nmember_2\n' >order
	link --order order
	set_is_whole
}

arrays_are_by_priority()
{
	for array in init fini; do
		# shellcheck disable=SC2046 # six words
		in_order $(seq -f ".${array}_array.%g" 6)
		holds ".${array}_array.1" 1 2 3 4 5 6
	done
}

constructors()
{
	for n in 3 1 6 2 5 4; do
		cat <<-END
			.section .init_array.$n, "aw", %init_array; .dc.a $n
			.section .data.x_$n, "aw"; .dc.a 0
			.section .fini_array.$n, "aw", %fini_array; .dc.a $n
		END
	done | assemble
	in_random_orders arrays_are_by_priority
}

# An unwinder searches the index by halves, so it must be whole and sorted.
index_is_sorted()
{
	entry=$(grep -m 1 exidx map | cut -f 2)
	for name in $(sequence); do
		offset=$((($(value_at "$entry") ^ 0x40000000) - 0x40000000))
		atf_check_equal $(($(address_of ".text.$name"))) \
		    $((entry + offset))
		entry=$((entry + 8))
	done
}

unwind_index()
{
	for_each_member <<-END | assemble
		.section .text.x_N, "ax"
		.fnstart; .skip 4 * N; .cantunwind; .fnend
		.section .rodata.x_N, "a"; .word 0
	END
	in_random_orders index_is_sorted
}

# branch_target ADDRESS
branch_target()
{
	word=$(value_at "$1" 4)
	case $cpu in
	arm) sign=0x800000 bias=8 ;;
	aarch64) sign=0x2000000 bias=0 ;;
	esac
	echo $(($1 + bias + 4 * (((word & (2 * sign - 1)) ^ sign) - sign)))
}

branches_arrive()
{
	stubs 2
	for n in $members; do
		at=$(address_of ".text.x_$n")
		for target in far1 far2 .text.x_1; do
			atf_check_equal $(($(address_of $target))) \
			    "$(branch_target "$at")"
			at=$((at + 4))
		done
	done
}

trampolines()
{
	for_each_member <<-END | assemble
		.section .text.x_N, "ax"
		.balign 4
		f_N: bl far1; b far2; bl f_1
	END
	exports 0x1000 T far1 0x2000 T far2
	in_random_orders branches_arrive
}

atf_init_test_cases()
{
	add_everywhere alignment link_sets constructors
	add_on arm unwind_index
	add_on 'arm aarch64' trampolines
}
