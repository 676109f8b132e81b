# BTI, erratum 843419 and the relocations that only assembly has.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

rare_types() {
	both_distances <<'END'
modload -f aarch64_types
for way in pieces adr literal got_literal got_page absent; do
	prints $((0x01020304)) kobj call "by_$way"
done
END
}

# The opcodes are ADR's, B's and ADRP's, less the bits of their offsets.
erratum_843419() {
	for core in cortex-a53 cortex-a57; do
		export core
		both_distances --cpu $core <<'END'
modload -f aarch64_types
for place in near_ff4 near_ff8 near_ffc distant_ff8 distant_ffc; do
	case $core:$place in
	cortex-a53:near_ff[8c]) opcode=0x10 ;;
	cortex-a53:distant_*) opcode=0x14 ;;
	*) opcode=0x90 ;;
	esac
	prints $((opcode)) kobj call "${place}_opcode"
done
for place in ff4 ff8 ffc; do
	prints 4 kobj call "near_$place"
done
for place in ff8 ffc; do
	prints "$(printf %d "'k")" kobj call "distant_$place"
done
END
	done
}

packed() {
	each_encoding rare_types aarch64_types
}

branch_protection() {
	both_distances <<'END'
modload "$(file_of far_bti)"
prints 0 kobj call far_calls
modload -f pointers_bti
prints 0 kobj call check_pointers
# BTI is on: a jump to just past the landing pad faults.
modload -f probe
refuses 'BTI landing pad in pointers_bti:doubled\+0x4' \
    kobj call jump $(($(address_of pointers_bti .text.doubled) + 4))
END
}

landing_pad() {
	printf '%s\n' .text.start .gap .text.unpadded >order
	atf_check -o save:map kobj link --base 0x40200000 --order order \
	    --output image "$modules/landing/landing.kmod"
	atf_check -o inline:'2\n' grep -c '^stub.*unpadded' map
	start=$(awk '$5 == ".text.start" { print $2 }' map)
	atf_check -s exit:42 timeout 60 qemu-system-aarch64 -M virt -cpu max \
	    -m 256 -nodefaults -display none -semihosting \
	    -device loader,file=image,addr=0x40200000,force-raw=on \
	    -device "loader,addr=$start,cpu-num=0"
}

atf_init_test_cases() {
	# A prelinked module cannot be packed again.
	never prelinked packed
	# These find a function by its own section, which prelinking joins to others.
	never prelinked branch_protection landing_pad
	for behaviour in rare_types erratum_843419 packed branch_protection \
	    landing_pad; do
		cases $behaviour aarch64
	done
}
