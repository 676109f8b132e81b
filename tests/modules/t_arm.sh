# Thumb, interworking, BE8 and the relocations that only assembly has.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

# interworking ARCHITECTURE [OPTION]... <SCRIPT, which may use all_arrive.
interworking() {
	export architecture="$1"
	shift
	cat - >body
	cat - body >steps <<'END'
kinds='arm_bl arm_bleq arm_b arm_beq thumb_bl'
[ "$architecture" -lt 5 ] || kinds="$kinds arm_blx thumb_blx"
[ "$architecture" -lt 7 ] || kinds="$kinds thumb_b thumb_beq"
all_arrive() {
	for kind in $kinds; do
		prints 11 kobj call "${kind}_adds_1" 10
		prints 12 kobj call "${kind}_adds_2" 10
	done
	prints 13 kobj call thumb_to_label_adds_3 10
	prints 14 kobj call thumb_short_adds_4 10
	prints 15 kobj call thumb_to_kernel_adds_5 10
}
END
	session "$@" <steps
}

# branches CALLERS CALLEES ARCHITECTURE [OPTION]...: with the callees close by,
# and then past a module that is larger than any branch can cross.
branches() {
	export callers="$1" callees="$2"
	shift 2
	interworking "$@" <<'END'
run_callers() {
	modload -f "$callers"
	all_arrive
	prints "$1" stubs "$callers"
	modunload "$callers"
}
modload -f "$callees"
# From ARMv5 a plain call can switch by itself; other branches never can.
case $architecture in
4) run_callers 'arm_callee strlen thumb_callee' ;;
5) run_callers thumb_callee ;;
7) run_callers 'arm_callee thumb_callee' ;;
esac
modload -f spacer
run_callers 'arm_callee arm_callee strlen thumb_callee thumb_callee'
modunload spacer "$callees"
nothing_left
END
}

# No branch can cross this module's own text, so stubs must lie on each side.
wide_text() {
	case $machine in
	shark) set -- 4 --cpu ti925t ;;
	*) set -- 7 ;;
	esac
	interworking "$@" <<'END'
for order in 'arm_callee thumb_callee .text.label .gap *' \
    '* .gap arm_callee thumb_callee .text.label' \
    '.text.arm_* .gap *'; do
	echo "$order" | tr ' ' '\n' >order
	modload -f -O order wide
	all_arrive
	modunload wide
done
nothing_left
END
}

armv4t() {
	branches callers callees 4 --cpu ti925t
}

armv5() {
	branches callers_v5 callees 5 --cpu arm926
}

armv7() {
	branches callers callees 7
}

# These went through ld --be8, so their code must not be reversed again.
already_swapped() {
	atf_check -s exit:1 cmp -s "$modules/callees/callees.kmod" \
	    "$modules/callees_swapped/callees_swapped.kmod"
	branches callers_swapped callees_swapped 7
	rare_types arm_types_swapped
}

strongarm_has_no_thumb() {
	session <<'END'
refuses 'is in an instruction set that this CPU lacks' modload -f callees
[ "$form" = prelinked ] && what='some of its code' || what='symbol thumb_callee'
grep -q ": $what is" message
# The BX of ARM code, which this CPU also lacks, is rewritten.
modload -f arm_types
prints $((0x01020304)) kobj call by_rel32
modunload arm_types
nothing_left
END
}

rare_types() {
	export name="${1-arm_types}"
	both_distances <<'END'
ways='rel32 target1 target2 prel31 groups got_prel gotoff absent_arm'
[ "$machine" = shark ] || ways="$ways absent_thumb halves_arm halves_thumb
    relative_halves_arm relative_halves_thumb"
modload -f "$name"
for way in $ways; do
	prints $((0x01020304)) kobj call "by_$way"
done
END
}

# The unwinder searches its index by address, so it must follow the text.
unwind_index() {
	session <<'END'
for order in 'first second' 'second first'; do
	printf 'unwound_%s\n' $order >order
	modload -f -O order arm_types
	entry=$(modstat --map arm_types | awk '/exidx/ { print $2; exit }')
	for name in $order; do
		prints $(($(address_of arm_types ".text.unwound_$name"))) \
		    kobj call follow_prel31 "$entry"
		entry=$((entry + 8))
	done
	modunload arm_types
done
END
}

branches_and_types() {
	armv7
	rare_types
}

packed() {
	each_encoding branches_and_types callers callees spacer arm_types
}

# No reference kernel is that small, so this runs bare on QEMU's micro:bit.
cortex_m0() {
	echo '20000001 T in_ram' >ram.map
	atf_check -o ignore kobj link --cpu armv6m --base 0 --kernel ram.map \
	    --output flash "$modules/m0_flash/m0_flash.kmod"
	printf '%08x T %s\n' 0x10 first_in_flash 0x30 second_in_flash \
	    0x32 success >flash.map
	atf_check -o save:map kobj link --cpu armv6m --base 0x20000000 \
	    --kernel flash.map --output ram "$modules/m0_ram/m0_ram.kmod"
	atf_check -o inline:'3\n' grep -c ^stub map
	atf_check timeout 60 qemu-system-arm -M microbit -nodefaults \
	    -display none -semihosting -kernel flash \
	    -device loader,file=ram,addr=0x20000000,force-raw=on
}

atf_init_test_cases() {
	# A prelinked module cannot be packed again.
	never prelinked packed
	# These give an order.
	never prelinked wide_text unwind_index
	# These begin near the kernel, and then move away by themselves.
	never far armv4t armv5 armv7 already_swapped packed
	cases armv4t shark
	cases armv5 shark
	cases armv7 'armv7 armv7eb'
	cases already_swapped armv7eb
	cases wide_text "$ARM"
	cases strongarm_has_no_thumb shark
	cases rare_types "$ARM"
	cases packed 'armv7 armv7eb'
	cases unwind_index "$ARM"
	cases cortex_m0 armv7
}
