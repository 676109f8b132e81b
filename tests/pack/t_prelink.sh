# shellcheck shell=sh
# kobj pack --prelink. The judge compares its images with the linkers'.

# shellcheck source=tests/pack/common.sh
. "$(atf_get_srcdir)/common.sh"

compiled()
{
	compile "$1"
	pack --relocs crel
	mv p.o crel.o
	pack --prelink
	atf_check -o ignore llvm-readelf-19 --all p.o
	atf_check -o match:'left for each load' cat sizes
	image_of p.o
	image_of m.o
	atf_check_equal "$(grep -c ^stub m.o.map)" "$(grep -c ^stub p.o.map)"
	atf_check test "$(wc -c <p.o)" -le "$(wc -c <crel.o)"
}

sample()
{
	assemble <<-END
	.text
	.globl start
	start: .dc.a unused
	.section .text.other,"ax"
	.dc.a start
	.data
	.dc.a start
	END
}

# Neither makes a program that would lack its relocations.
linkers_refuse()
{
	sample
	pack --prelink
	atf_check -s not-exit:0 -e not-empty "$tools-ld" --defsym unused=0x1000 \
	    -o out p.o
	atf_check -s not-exit:0 -e not-empty ld.lld-19 --defsym unused=0x1000 \
	    -o out p.o
}

order_is_fixed()
{
	sample
	echo .text.other >order
	pack --prelink --order order
	mv p.o m.o
	link
	in_order .text.other .text
	refused 'give the order to kobj pack --prelink' --order order
}

# A microcontroller has no room for a symbol or two from each function.
mapping_symbols_go()
{
	compile thumbv6m-none-eabi
	atf_check -o match:'[$]t' llvm-readelf-19 -s m.o
	pack --prelink
	atf_check -o not-match:'[$][td]' llvm-readelf-19 -s p.o
}

# Within its own section, a branch gets a stub only if it names a function.
function_beyond_reach()
{
	echo 'beq f; .skip 0x10000; .globl f; .type f, @function; f: blr' |
	    assemble
	pack --prelink
	same_image m.o p.o
	atf_check -o inline:'1\n' grep -c ^stub p.o.map
}

# CTF describes symbols by their order, which prelinking does not keep.
ctf_goes()
{
	assemble <<-END
	.section .SUNW_ctf,""
	.byte 1
	.section .BTF,""
	.byte 2
	END
	pack --prelink
	atf_check -o match:BTF -o not-match:ctf llvm-readelf-19 -S p.o
}

only_once()
{
	sample
	pack --prelink
	mv p.o m.o
	pack_refused prelinked --prelink
	pack_refused prelinked
}

options()
{
	sample
	atf_check -s exit:2 -e match:'leave out --relocs' \
	    kobj pack --prelink --relocs crel --output p.o m.o
	atf_check -s exit:2 -e match:'leave out --keep-symbols' \
	    kobj pack --keep-symbols --output p.o m.o
	echo signature >>m.o
	pack_refused drop-signature --prelink
	pack --prelink --drop-signature
}

rewritten_is_refused()
{
	sample
	pack --prelink
	atf_check llvm-objcopy-19 --remove-section .kobj.origin p.o m.o
	refused 'prelink the original again'
}

same_every_time()
{
	sample
	pack --prelink
	mv p.o first.o
	pack --prelink
	atf_check cmp first.o p.o
}

atf_init_test_cases()
{
	add_for_clang compiled
	add_on 'arm aarch64 amd64' linkers_refuse
	add_on powerpc function_beyond_reach
	add_on arm order_is_fixed only_once options rewritten_is_refused \
	    same_every_time mapping_symbols_go ctf_goes
}
