# Stubs, padding, labels and floats on RISC-V.
# shellcheck source=tests/modules/common.sh
. "$(atf_get_srcdir)/common.sh"

RISCV='riscv32 riscv64 rv32virt'

rare_types() {
	both_distances <<'END'
kobj pack --prelink --output prelinked.kmod "$(file_of riscv_types)" >/dev/null
names=$(llvm-nm-19 -j "$(file_of riscv_types)" | grep _gives_)
[ "$(echo "$names" | wc -l)" -ge 6 ]
for file in "$(file_of riscv_types)" prelinked.kmod; do
	cp "$file" types.kmod
	modload -f types.kmod
	stubs types | grep -qw strlen
	for name in $names; do
		prints "${name##*_}" kobj call "$name"
	done
	modunload types
done
nothing_left
END
}

soft_floats() {
	both_distances <<'END'
modload -f floats
prints 0 kobj call check_floats
refuses 'float ABI' modload -f hard_floats
END
}

atf_init_test_cases() {
	# It prelinks for itself, which cannot be done twice.
	never prelinked rare_types
	for behaviour in rare_types soft_floats; do
		cases $behaviour "$RISCV"
	done
}
