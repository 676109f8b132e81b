# kobj link, given a reference kernel's file, agrees with that kernel running.

# shellcheck source=tests/run/common.sh
. "$(atf_get_srcdir)/common.sh"

# trial NAME [MAKE-ARGUMENT]... <SOURCE: a module whose init succeeds.
trial() {
	{
		echo '#include <sys/module.h>'
		echo "MODULE(MODULE_CLASS_MISC, $1, NULL);"
		cat
		echo "static int $1_modcmd(modcmd_t c, void *a) { return 0; }"
	} >source.txt
	module "$@" CFLAGS='-O2 -w -fno-builtin' <source.txt
}

# Under the ARM machines' default cores, only the shark lacks Thumb.
arm_trials() {
	echo 'int f(void) { return 1; }' >thumb.txt
	trial thumb "KOBJ_CFLAGS.$machine=-mthumb -march=armv4t -fno-pic" <thumb.txt
	trial old "KOBJ_CFLAGS.$machine=-marm -march=armv4 -fno-pic -mabi=apcs-gnu" \
	    <thumb.txt
	if [ "$machine" = shark ]; then
		good="$good old" bad="$bad thumb"
	else
		good="$good thumb" bad="$bad old"
	fi
}

# The helpers from libgcc are PIC, so a call of one needs a stub however near.
mips_trials() {
	good="$good helper"
	echo 'int f(long long x) { return __builtin_popcountll(x); }' | trial helper
}

agrees() {
	unset KOBJ_KERNELS
	good='split shadow' bad='unexported clash'
	trial split <<-'EOF'
	int bcmp(const void *, const void *, unsigned long);
	int count = 1;
	__attribute__((section(".init.text"))) int early(void) { return count; }
	__attribute__((weak)) int same(char *a) { return bcmp(a, "x", 1); }
	EOF
	trial shadow <<-'EOF'
	int __popcountsi2(void) { return 1; }
	int kernel_main(void) { return 2; }
	EOF
	trial unexported <<-'EOF'
	void kernel_main(void);
	void f(void) { kernel_main(); }
	EOF
	echo 'int putchar(int c) { return c; }' | trial clash
	case $machine in
	shark | armv7) arm_trials ;;
	mips*) mips_trials ;;
	esac
	# A small machine keeps its modules in the heap, so it states no base.
	! has_trait small || export small=yes
	export good bad kernel="$KOBJ_BUILD/libexec/kobj/$machine"
	session --timeout 60 <<-'EOF'
	for name in $good; do
		modload ./$name/$name.kmod
		modstat --map $name >running
		modunload $name
		base=$(head -n 1 running | cut -f 2)
		kobj link --kernel "$kernel" ${small:+--base $base} $name/$name.kmod >map
		grep -v '\.init\.text$' map | diff running -
	done
	for name in $bad; do
		refuses . modload ./$name/$name.kmod
		reason=$(sed -n '1s/^.*\.kmod: //p' message)
		refuses . kobj link --kernel "$kernel" $name/$name.kmod
		grep -Fq -- "${reason:?}" message || fail "not '$reason': $(cat message)"
	done
	EOF
}

atf_init_test_cases() {
	# shellcheck disable=SC2046,SC2086 # a list of words
	each agrees $(printf '%s\n' $MACHINES mips | sort -u)
}
