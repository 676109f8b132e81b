# The small builds of the loader run zlib on a 32-bit RISC-V, in RAM and flash.

# shellcheck source=tests/port/compilers.sh
. "$KOBJ_SOURCE/tests/port/compilers.sh"

plain=$KOBJ_BUILD/tests/zlib/builds/riscv32-gcc-O2-split/zlib/zlib.kmod

# build PRESET: make ./ram and ./flash.
build()
{
	atf_check -o ignore kobj pack --prelink --output prelinked "$plain"
	compile_loader gcc riscv32 -Os "-D$1" -DKLD_CONFIG_FLASH=1 ||
	    atf_fail 'the loader does not compile'
	for way in ram:0 flash:1; do
		# shellcheck disable=SC2086 # a list of words
		atf_check $cc -Os -nostdlib -static -Wl,--no-relax "-D$1" \
		    -DKLD_CONFIG_FLASH=1 "-DIN_FLASH=${way#*:}" -Isys/include \
		    -Isys/kernel -idirafter "/usr/$tools/include" -o "${way%:*}" \
		    "$KOBJ_SOURCE/tests/port/riscv_firmware.c" \
		    sys/kernel/string.c ./*.o
	done
}

# runs FIRMWARE MODULE ROUND_TRIPS [MESSAGE]
runs()
{
	atf_check -s "exit:$3" -e "${4:+match:}${4:-empty}" \
	    timeout 60 qemu-riscv32 "./$1" <"$2"
}

atf_test_case small
small_body()
{
	build KLD_SMALL
	runs ram "$plain" 5
	runs ram prelinked 5
	runs flash prelinked 10
	echo 'nop; nop; .balign 16; ret' >padded.s
	# shellcheck disable=SC2086 # a list of words
	atf_check $cc -c -o padded padded.s
	runs ram padded 0 '^zlib: '
	echo 'nop; .balign 16; ret' >padded.s
	# shellcheck disable=SC2086 # a list of words
	atf_check $cc -c -o padded padded.s
	runs ram padded 0
}

atf_test_case tiny
tiny_body()
{
	build KLD_TINY
	runs ram "$plain" 0 '^zlib: '
	runs ram prelinked 5
	runs flash prelinked 10
}

atf_init_test_cases()
{
	atf_add_test_case small
	atf_add_test_case tiny
}
