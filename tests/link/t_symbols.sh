# shellcheck shell=sh
# Each kind of symbol, on every CPU.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

weak_reference()
{
	assemble <<-END
		.weak present, absent
		.data
		.dc.a present, absent, absent + 8
	END
	exports 0x1234 D present
	link
	holds .data 0x1234 0 8
}

# Alone, a weak import is no reason to need a kernel.
weak_reference_without_kernel()
{
	assemble <<-END
		.weak absent
		.data
		.dc.a absent + 4
	END
	atf_check -o save:map kobj link --base $base --output image m.o
	holds .data 4
}

# Here, unlike on the Arm CPUs, an absent function is at address 0.
call_to_absent_weak()
{
	[ "$cpu" = vax ] && call="calls \$0, f" || call='call f'
	echo ".weak f; $call" | assemble
	link
	end=$((base + $(awk '$5 == ".text" { print $3 }' map)))
	atf_check_equal 0 $((end + $(value_at $((end - 4)) 4) & 0xffffffff))
}

# Every reference to a symbol shares one slot, which is read-only.
got()
{
	cat >m.c <<-END
		extern int imported, absent __attribute__((weak));
		int own;
		int *f(int i) { return i ? &imported : &own; }
		int *g(int i) { return i ? &imported : &absent; }
	END
	atf_check "$tools-gcc" -O2 -fPIC -c m.c
	judged got
	exports 0x12345678 D imported
	link
	od -An -v -w"$width" -tx"$width" image | grep -n 12345678 >slots
	atf_check_equal 1 "$(wc -l <slots)"
	slot=$((base + ($(cut -d : -f 1 slots) - 1) * width))
	atf_check test $((slot >> 12)) -gt $((base >> 12)) \
	    -a $((slot >> 12)) -lt $(($(address_of .bss) >> 12))
}

weak_definition()
{
	assemble <<-END
		.weak alone, overridden
		.data
	alone:	.dc.a alone
	overridden:
		.dc.a overridden
	END
	exports 0x1234 D overridden
	link
	holds .data "$(address_of .data)" 0x1234
}

common()
{
	assemble <<-END
		.comm small, 1, 1
		.comm large, 300, 256
		.comm last, 8, 8
		.data
		.dc.a small, large, last
	END
	link
	data=$(address_of .data)
	small=$(value_at "$data") large=$(value_at $((data + width)))
	last=$(value_at $((data + 2 * width)))
	atf_check_equal 0 $((large % 256 + last % 8))
	printf '%d %d\n' "$data" $((3 * width)) "$small" 1 "$large" 300 \
	    "$last" 8 $((base + $(wc -c <image))) 0 | sort -n >extents
	# shellcheck disable=SC2016 # awk's own
	atf_check awk '$1 < end { exit 1 } { end = $1 + $2 }' extents
	atf_check test $((small >= data && large > data && last > data)) = 1
	atf_check cmp -n 300 -i $((large - base)):0 image /dev/zero
}

absolute()
{
	assemble <<-END
		.data
		.dc.a constant + 1
	END
	mv m.o user.o
	assemble <<-END
		.globl constant
		constant = 0x12345678
	END
	mv m.o definition.o
	atf_check "$tools-ld" -r -o m.o user.o definition.o
	link
	holds .data 0x12345679
}

duplicate_definition()
{
	assemble <<-END
		.data
		.globl taken
	taken:	.dc.a taken
	END
	exports 0x1234 D taken
	refused 'taken.*already'
}

# Neither is exported, so neither clashes with the kernel's.
hidden_and_local()
{
	assemble <<-END
		.data
		.globl hidden
		.hidden hidden
	hidden:	.dc.a hidden
	local:	.dc.a local
	END
	exports 0x1234 D hidden 0x5678 D local
	link
	holds .data "$(address_of .data)" $(($(address_of .data) + width))
}

kernel_static_is_not_exported()
{
	assemble <<-END
		.data
		.dc.a private
	END
	exports 0x1234 d private 0x5678 D public
	refused 'private: undefined'
}

unique()
{
	assemble <<-END
		.data
		.weak first, second
		.type first, %gnu_unique_object
		.type second, %gnu_unique_object
	first:	.dc.a first
	second:	.dc.a second
	END
	exports 0x1234 u second
	link
	holds .data "$(address_of .data)" 0x1234
}

# The set is in two pieces, with another section between them in the file.
start_and_stop()
{
	assemble <<-END
		.section set, "a", %progbits, unique, 1
		.dc.a 1
		.section .rodata
		.dc.a __start_set, __stop_set, __start_elsewhere
		.section set, "a", %progbits, unique, 2
		.dc.a 2, 3
	END
	exports 0x1234 D __start_elsewhere 0x5678 D __start_set
	link
	start=$(address_of set | head -n 1)
	holds .rodata "$start" $((start + 3 * width)) 0x1234
	atf_check_equal 3 $(($(value_at $((start + 2 * width)))))
}

every_missing_symbol_is_listed()
{
	assemble <<-END
		.data
		.dc.a first, unused, second, first, third
	END
	refused 'undefined'
	kobj link --kernel kernel --kernel-isa arm m.o 2>&1 |
	    grep -ow 'first\|second\|third\|unused' | sort >names
	atf_check -o inline:'first\nsecond\nthird\n' cat names
}

thread_local()
{
	assemble <<-END
		.section .tbss, "awT", %nobits
		.skip 4
	END
	refused 'thread-local.*per-CPU'
}

thread_local_import()
{
	echo 'extern _Thread_local int x; int f(void) { return x; }' >m.c
	atf_check "$tools-gcc" -O2 -c m.c
	exports 0x1234 D x
	refused 'thread-local.*per-CPU'
}

ifunc()
{
	assemble <<-END
		.globl chosen
		.type chosen, %gnu_indirect_function
	chosen:	.long 0
	END
	refused 'IFUNC.*pointer'
}

atf_init_test_cases()
{
	add_everywhere weak_reference weak_reference_without_kernel \
	    weak_definition common absolute duplicate_definition \
	    hidden_and_local kernel_static_is_not_exported unique \
	    start_and_stop every_missing_symbol_is_listed thread_local
	add_on 'arm aarch64 amd64' got thread_local_import ifunc
	add_on 'amd64 vax' call_to_absent_weak
}
