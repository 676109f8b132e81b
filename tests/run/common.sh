# What the tests of kobj run share.
# shellcheck disable=SC2034 # the tests use these variables

# make writes a row for each machine, with the traits from its machine.mk.
machine_list=${suite-$(atf_get_srcdir)}/machines.txt

# all_with TRAIT: every machine that has it.
all_with() {
	awk -v trait=" $1 " 'index($0 " ", trait) { print $1 }' "$machine_list"
}

# machines_with TRAIT: those of them that are to run more than the core cases.
machines_with() {
	awk -v trait=" $1 " -v matrix="${KOBJ_MATRIX-}" '
	    index($0 " ", trait) && (matrix == "full" || !/ sampled$/) {
		print $1
	    }' "$machine_list"
}

has_trait() {
	grep -Eq "^$machine .*\<$1( |\$)" "$machine_list"
}

ALL_MACHINES=$(all_with any)
MACHINES=$(machines_with any)
# One for each way of driving a machine.
DRIVEN='host shark vax i386'

# Only these cases suit a machine with a few KB of RAM and no protection.
SMALL_MACHINES=" $(all_with small | xargs) "
SMALL_CASES='agrees arguments busy by_flag calls_are_counted columns damaged_files
default_versions dependencies disable_and_force division helpers
hidden_reference no_memory pointers properties refused rollback wrong_name
wrong_usage'

# add_case NAME MACHINE [VARIANT]: a case that calls NAME with $machine set.
add_case() {
	full_name=$1${3:+_$3}_$2
	atf_test_case "$full_name"
	eval "${full_name}_body() { on $2 ${3-}; $1; }"
	atf_add_test_case "$full_name"
}

# each NAME MACHINE...: add the case for each machine that it suits.
each() {
	name=$1
	shift
	for target; do
		case $SMALL_MACHINES in
		*" $target "*)
			echo "$SMALL_CASES" | grep -qw "$name" || continue
			;;
		esac
		add_case "$name" "$target"
	done
}

need_modules() {
	[ -d "$modules" ] || atf_fail "the machine $machine was not built"
}

on() {
	machine=$1
	modules=$(atf_get_srcdir)/$machine
	need_modules
	mkdir -p tmp
	export TMPDIR="$PWD/tmp"
	[ "$machine" != host ] || export KOBJ_KERNELS="$KOBJ_BUILD/sanitized"
}

write_script() {
	cat "$(atf_get_srcdir)/inside.sh" - >script
	echo ': >finished' >>script
}

# session [OPTION]... <SCRIPT: it must run to its end, under sh -e.
# shellcheck disable=SC2120
session() {
	write_script
	atf_check -o save:out -e save:err -s ignore \
	    kobj run --module-path "$modules" ${usual_options:+"$usual_options"} \
	    "$@" "$machine" sh -e script
	cat out err
	[ -e finished ] || atf_fail "the session failed: $(tail -n 1 err)"
	rm finished
}

# module NAME [MAKE-ARGUMENT]... <SOURCE: build ./NAME/NAME.kmod from NAME.c.
module() {
	name=$1
	shift
	cat - >"$name.c"
	atf_check env MAKEFLAGS= make -s -f "$KOBJ_SOURCE/sys/kernel/module.mk" \
	    MACHINE="$machine" OBJDIR=. KMOD="$name" "$@"
}

# eventually COMMAND...
eventually() {
	tries=1000
	until "$@"; do
		[ $((tries -= 1)) -gt 0 ] || atf_fail "never true: $*"
		sleep 0.02
	done
}
