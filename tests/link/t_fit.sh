# shellcheck shell=sh
# An object that cannot run on the kernel's CPU, or with its ABI, is refused.

# shellcheck source=tests/link/common.sh
. "$(atf_get_srcdir)/common.sh"

compile()
{
	echo 'float half(float x, int i) { return i ? x : 0.5f; }' >m.c
	atf_check "${compiler:-$tools-gcc}" -O2 -fno-pic -c "$@" m.c
}

# kernel_with FLAG...: ./kernel is an ELF file, and ./k.o is what it was made of.
kernel_with()
{
	echo 'float entry(float x) { return x; }' >k.c
	atf_check "$tools-gcc" -O2 -fno-pic -c "$@" k.c
	atf_check "$tools-ld" -e entry -o kernel k.o
}

# as_ld_judges FLAGS...: each as a kernel, with each as a module.
as_ld_judges()
{
	# shellcheck disable=SC2086 # lists of words
	for theirs; do
		kernel_with $theirs
		for ours; do
			compile $ours
			echo "$ours on $theirs"
			if "$tools-ld" -e entry -o both k.o m.o; then
				link
			else
				refused 'build it'
			fi
		done
	done
}

calling_conventions()
{
	fpu=-march=armv7-a+fp
	as_ld_judges -march=armv7-a "$fpu -mfloat-abi=softfp" \
	    "$fpu -mfloat-abi=hard" '-march=armv7-a -mabi=apcs-gnu'
}

profiles()
{
	as_ld_judges '-mthumb -march=armv7-a' '-mthumb -march=armv7-r' \
	    '-mthumb -march=armv7-m'
}

# Each row has an architecture, the best CPU that lacks it, and the least with.
architectures()
{
	while read -r march lacking having feature; do
		compile "-march=$march" -mthumb -mfloat-abi=softfp
		refused "set $feature" --cpu "$lacking"
		link --cpu "$having"
	done <<-END
		armv5te armv4t armv5 KLD_ARMV5
		armv6 armv5 armv6 KLD_ARMV6
		armv7-a armv6 armv7 KLD_ARMV7
		armv8-a armv7 armv8 KLD_ARM_V8
		armv7-m armv6m armv7m KLD_ARMV7
		armv7e-m armv7m armv7em KLD_ARM_DSP
		armv8-m.base armv7m armv8m.base KLD_ARM_V8
	END
}

data_suits_any_cpu()
{
	echo '.data; .long 1' | assemble -march=armv8-a
	atf_check "$tools-objcopy" -R .text m.o
	link --cpu armv6m
}

unmarked_bx()
{
	compile -march=armv4t
	link --cpu armv4
	atf_check -o ignore kobj pack --prelink --output m.o m.o
	link --cpu armv4
	compiler='clang-19'
	compile --target=armv4t-none-eabi
	link --cpu armv4t
	refused '\.text\+0x[0-9a-f]+: .*BX.*KLD_ARMV4T' --cpu armv4
	cp m.o marked.o
	atf_check "$tools-ld" -r -x -o m.o marked.o
	refused BX --cpu armv4
	atf_check -o ignore kobj pack --prelink --output m.o marked.o
	refused BX --cpu armv4
}

without_attributes()
{
	for instruction in 'bx lr' 'bxne r0' 'blx r3'; do
		echo "nop; $instruction" | assemble -march=armv7-a
		atf_check "$tools-objcopy" -R .ARM.attributes m.o
		refused 'BX or BLX' --cpu armv4
	done
	assemble -march=armv4t <<-END
		bx lr
		.word 0xe12fff1e, -1
	END
	atf_check "$tools-objcopy" -R .ARM.attributes m.o
	link --cpu armv4
}

# The shark's port says more than its compiler knows.
recorded_features()
{
	atf_check cp "$KOBJ_BUILD/libexec/kobj/shark" kernel
	compile -march=armv4 -mabi=apcs-gnu -mno-thumb-interwork
	link
	compile -march=armv4t -mthumb
	refused 'instruction set'
	link --cpu armv4t
}

# The byte of EI_OSABI: 3 is GNU's, and 65 is that of ARM's FDPIC.
other_system()
{
	echo '.long 0' | assemble
	poke 7 3
	link
	poke 7 65
	refused 'another ABI'
}

narrow_pointers()
{
	[ "$cpu" = amd64 ] && flag=-mx32 || flag=-mabi=ilp32
	compile "$flag"
	refused 'needs a 64-bit object'
}

atf_init_test_cases()
{
	add_on arm calling_conventions profiles architectures \
	    data_suits_any_cpu unmarked_bx without_attributes recorded_features
	add_everywhere other_system
	add_on 'aarch64 amd64' narrow_pointers
}
