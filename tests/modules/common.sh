# What the suite's programs share. Built or installed, they find the commands in
# ../../bin, and the helper modules in a directory for each machine.
# shellcheck disable=SC2034 # the tests use these variables

suite=$(cd "$(atf_get_srcdir)/../modules" && pwd)
prefix=${suite%/*/*}
PATH=$prefix/bin:$PATH
# shellcheck source=tests/run/common.sh
. "$suite/session.sh"

# The host kernel with ASan and UBSan is in the build tree only.
SANITIZED=
[ ! -d "$prefix/sanitized" ] || SANITIZED=sanitized
HOSTS="host $SANITIZED"
ARM='shark armv7 armv7eb'

# having TRAIT: machines_with, and the sanitized kernel if the host is one.
having() {
	machines_with "$1" | sed "s/^host\$/$HOSTS/"
}

# A core case runs on ALL. Only make matrix adds the process machines to EVERY.
ALL="$SANITIZED $ALL_MACHINES"
EVERY=$(having any)

# make matrix runs each case again in these ways. Their modules come from
# reform.sh, and are not installed.
VARIANTS=
[ "${KOBJ_MATRIX-}" != full ] || [ ! -d "$suite/ordered" ] ||
    VARIANTS='plain_far ordered_near ordered_far prelinked_near prelinked_far'

# never WORD NAME...: those cases leave out the variants that have this word.
never() {
	word=$1
	shift
	for behaviour; do
		exceptions="${exceptions-} $behaviour:$word "
	done
}

# add_variants NAME MACHINE: the cases NAME_FORM_DISTANCE_MACHINE.
add_variants() {
	for variant in $VARIANTS; do
		case ${exceptions-}$SMALL_MACHINES in
		*" $1:${variant%_*} "* | *" $1:${variant#*_} "* | *" $2 "*) ;;
		*) add_case "$1" "$2" "$variant" ;;
		esac
	done
}

# cases NAME TARGETS: a case for each that the list of machines has. The build
# tree's has them all, built or not; an installed one has what was installed.
cases() {
	for candidate in $2; do
		for listed in $ALL; do
			[ "$listed" = "$candidate" ] || continue
			each "$1" "$candidate"
			add_variants "$1" "$candidate"
		done
	done
}

# on MACHINE [VARIANT]
on() {
	machine=$1 always_far=
	if [ "$1" = sanitized ]; then
		# ASan's shared library supplies the string functions.
		machine=host always_far='strcmp strlen'
		export KOBJ_KERNELS="$prefix/sanitized"
	fi
	form=plain distances='near far'
	[ $# -eq 1 ] || form=${2%_*} distances=${2#*_}
	[ "$distances" != far ] || usual_options=--far
	modules=$suite/$machine
	[ "$form" = plain ] || modules=$suite/$form/$machine
	need_modules
	has_trait stubs && far_stubbed=1 || far_stubbed=0
	has_trait got-calls && pic_stubbed=0 || pic_stubbed=$far_stubbed
	export machine modules form suite always_far far_stubbed pic_stubbed
}

write_script() {
	cat "$suite/inside.sh" - >script
	echo ': >finished' >>script
}

# both_distances [OPTION]... <SCRIPT: a session near the kernel, and one far. A
# variant has only its own, which $distance names.
# $stubbed is 1 where each call to the kernel needs a stub, and otherwise 0.
# shellcheck disable=SC2120
both_distances() {
	cat - >either
	export distance stubbed
	for distance in $distances; do
		if [ "$distance" = near ]; then
			stubbed=0
			session "$@" <either
		else
			stubbed=$far_stubbed
			session --far "$@" <either
		fi
	done
}

# own_modules NAME...: use a module path that the test may change.
own_modules() {
	mkdir path
	for name; do
		cp -R "$modules/$name" path
	done
	modules=$PWD/path
}

# each_encoding FUNCTION NAME...: call it with those modules packed each way.
each_encoding() {
	function=$1
	shift
	originals=$modules modules=$PWD/packed
	for encoding in relocs=rel-data relocs=crel relocs=rela prelink; do
		for each; do
			mkdir -p "packed/$each"
			atf_check -o ignore -e ignore kobj pack \
			    --$encoding \
			    --output "packed/$each/$each.kmod" \
			    "$originals/$each/$each.kmod"
		done
		"$function"
	done
}

# make_family FILE: a module for each line "nNNNN nPPPP", which requires and
# calls that parent. The first ancestor is n0000.
make_family() {
	template=$suite/$machine/n2222/n2222.kmod
	[ "$form" != ordered ] || order=$modules/n2222/n2222.order
	own_modules n0000
	cut -d' ' -f1 "$1" | (cd path && xargs mkdir)
	while read -r name parent; do
		member=path/$name/$name renames="s/n1111/$parent/g; s/n2222/$name/g"
		LC_ALL=C sed "$renames" "$template" >"$member.kmod"
		case $form in
		ordered) sed "$renames" "$order" >"$member.order" ;;
		prelinked) kobj pack --prelink --output "$member.kmod" "$member.kmod" ;;
		esac
	done <"$1"
}
