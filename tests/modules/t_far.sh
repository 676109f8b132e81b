# A branch that reaches has no stub. The others share one per destination.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

to_the_kernel() {
	both_distances <<'END'
modload far
prints 0 kobj call far_calls
wanted='panic printf strcmp strlen'
[ "$stubbed" -eq 1 ] || wanted=$always_far
prints "$wanted" stubs far
modunload far
events 'command 0: 1 2 3 4 5 6 7 8,command 1: 1 2 3 4 5 6 7 8' .
nothing_left
END
}

# An old-ABI module on the StrongARM. Its every branch is an R_ARM_PC24.
founding_case() {
	echo '00010000 T unrelated' >empty.map
	atf_check -s exit:1 -o ignore -e save:imports \
	    kobj link --kernel empty.map "$modules/founding/founding.kmod"
	atf_check -o inline:'4\n' grep -c ': R_ARM_PC24 against' imports
	both_distances <<'END'
modload "$(file_of founding)"
prints 0 kobj call far_calls
prints 5 kobj call branch
prints 5 kobj call branch_if 1
prints -1 kobj call branch_if 0
prints 105 kobj call call_if 1
prints 99 kobj call call_if 0
wanted='panic printf strcmp strlen'
[ "$stubbed" -eq 1 ] || wanted=
prints "$wanted" stubs far
distance=$(($(address_of far .text) >> 25))
prints "$stubbed" echo $((distance > 0))
modunload far
events 'command 0: 1 2 3 4 5 6 7 8,command 1: 1 2 3 4 5 6 7 8' .

modload -f pointers_old
prints 0 kobj call check_pointers
modunload pointers_old
nothing_left
END
}

# Only assembly has these branches. The short ones never reach the kernel.
from_assembly() {
	export functions=short_branch near=strlen far=strlen
	case $machine in
	alpha) functions='by_br by_bsr' near= ;;
	powerpc) functions="$functions keeps_registers" far="_savefpr_31 $far" ;;
	esac
	both_distances <<'END'
modload -f branches
for name in $functions; do
	prints 7 kobj call "$name"
done
[ "$distance" = near ] && wanted=$near || wanted=$far
prints "$wanted" stubs branches
modunload branches
nothing_left
END
}

no_room_nearby() {
	session <<'END'
modload -f spacer
modload far
prints 0 kobj call far_calls
prints 'panic printf strcmp strlen' stubs far
modunload far spacer
modload far
prints '' stubs far
END
}

atf_init_test_cases() {
	# This one fills the room near the kernel, and so must begin there.
	never far no_room_nearby
	cases to_the_kernel "$ALL"
	cases founding_case shark
	cases from_assembly 'alpha m68k powerpc sh4'
	cases no_room_nearby "$ARM"
}
