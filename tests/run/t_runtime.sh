# What the kernel supplies to a module's code.
# shellcheck source=tests/run/common.sh
. "$(atf_get_srcdir)/common.sh"

run_natively() {
	atf_check cc -DNATIVE -o native "$KOBJ_SOURCE/tests/run/modules/sums.c"
	atf_check -o save:expected ./native
}

# sums_agree FILE [OPTION]...: with the workstation's CPU and C library.
sums_agree() {
	[ -e expected ] || run_natively
	export FILE="$1"
	shift
	session "$@" <<'END'
modload -f "$FILE"
prints 0 kobj call sums
kobj dmesg >actual
END
	atf_check diff expected actual
}

# sums_with MAKE-ARGUMENT...
sums_with() {
	module sums -B "$@" <"$KOBJ_SOURCE/tests/run/modules/sums.c"
}

helpers() {
	sums_agree sums
	sums_with CFLAGS=-Os
	sums_agree sums/sums.kmod --far
}

own_helper() {
	module own <<'END'
int __popcountsi2(unsigned x) { return -1; }
int count(unsigned x) { return __popcountsi2(x); }
END
	session <<'END'
modload -f own/own.kmod
prints -1 kobj call count 7
prints 3 kobj call __popcountsi2 7
END
}

old_abi() {
	sums_with CFLAGS='-Os -mabi=apcs-gnu -mno-thumb-interwork' \
	    LDFLAGS=-mabi=apcs-gnu
	sums_agree sums/sums.kmod --far
}

thumb() {
	sums_with CFLAGS='-Os -mthumb -march=armv4t -mthumb-interwork'
	atf_check -o match:__gnu_thumb1_case arm-linux-gnueabi-nm sums/sums.kmod
	for core in ti925t arm926; do
		sums_agree sums/sums.kmod --cpu $core
		sums_agree sums/sums.kmod --cpu $core --far
	done
}

without_division() {
	sums_with CFLAGS='-O2 -mcpu=v7'
	atf_check -o match:'U \.urem' sparc64-linux-gnu-nm sums/sums.kmod
	sums_agree sums/sums.kmod
}

# Code in .init.text lies after the GOT, and so must count backwards to it.
got_from_init() {
	cat >source <<'END'
#include <sys/module.h>
#include <sys/systm.h>
MODULE(MODULE_CLASS_MISC, early, 0);
int value = 42;
__attribute__((section(".init.text"), noinline)) static void setup(void)
{ printf("value %d\n", value); }
static int early_modcmd(modcmd_t c, void *p)
{ if (c == MODULE_CMD_INIT) setup(); return 0; }
END
	for flags in '-O0 -fPIC' '-O2 -fPIC' '-O2 -fpic'; do
		module early -B CFLAGS="$flags" <source
		atf_check -o ignore \
		    kobj pack --prelink --output early.kmod early/early.kmod
		session <<'END'
modload early/early.kmod
modunload early
modload ./early.kmod
kobj dmesg >console
prints 2 grep -cx 'value 42' console
END
	done
}

cplusplus() {
	cat >objects.cc <<'END'
#include <sys/kmem.h>
#include <sys/module.h>
#include <sys/systm.h>
MODULE(MODULE_CLASS_MISC, objects, nullptr);
struct Noisy {
	int id;
	explicit Noisy(int i) : id(i) { printf("make %d\n", id); }
	~Noisy() { printf("drop %d\n", id); }
};
static Noisy first(1), second(2);
static int objects_modcmd(modcmd_t command, void *)
{
	printf(command == MODULE_CMD_INIT ? "init\n" : "fini\n");
	return 0;
}
END
	case $machine in
	host) compiler=g++ ;;
	shark) compiler='clang-19 --target=arm-none-eabi' ;;
	aarch64) compiler='clang-19 --target=aarch64-none-elf' ;;
	i386) compiler='clang-19 --target=i386-none-elf' ;;
	esac
	module objects SRCS=objects.cc KMOD_CC="$compiler" </dev/null
	printf '%s\n' 'make 1' 'make 2' init fini 'drop 2' 'drop 1' >expected
	session <<'END'
before=$(kobj call kmem_available)
modload objects/objects.kmod
modunload objects
prints "$before" kobj call kmem_available
kobj dmesg >actual
END
	atf_check diff expected actual
}

arguments() {
	module digits <<'END'
int digits(long a, long b, long c, long d, long e, long f, long g, long h,
    long i, long j)
{
	long all[] = { a, b, c, d, e, f, g, h, i, j }, sum = 0;
	for (int k = 0; k < 10; k++)
		sum = sum * 10 + all[k];
	return sum;
}
int variable = 1;
END
	session <<'END'
modload -f digits/digits.kmod
prints 1234567890 kobj call digits 1 2 3 4 5 6 7 8 9 0
prints -2147483648 kobj call digits 0 0 0 0 0 0 0 0 0 -2147483648
prints -1 kobj call digits 0 0 0 0 0 0 0 0 0 0xffffffff
refuses 'variable is not a function' kobj call variable
refuses "no loaded module .* 'absent'" kobj call absent
END
}

wide_argument() {
	session <<'END'
modload faulty
refuses 'too large for this CPU' kobj call add 0x100000000 0
refuses 'too large for this CPU' kobj call add -2147483649 0
END
}

# An init that runs a loop 1,000 times more costs that many rounds more.
count() {
	case $machine in
	shark) round=2 loop='"1: subs %0, %0, #1; bne 1b"' ;;
	vax) round=1 loop='"1: sobgtr %0, 1b"' ;;
	esac
	for rounds in 1000 2000; do
		module timed -B CPPFLAGS=-DROUNDS=$rounds <<END
#include <sys/module.h>
MODULE(MODULE_CLASS_MISC, timed, 0);
static volatile int rounds = ROUNDS;
static int timed_modcmd(modcmd_t c, void *p)
{ int n = rounds; __asm__ volatile($loop : "+r"(n) : : "cc"); return 0; }
END
		atf_check -o empty -e save:count$rounds \
		    kobj run --count "$machine" modload timed/timed.kmod
	done
	atf_check -e file:count2000 \
	    kobj run --count "$machine" modload timed/timed.kmod
	atf_check -s exit:1 grep -v ' instructions$' count1000
	short=$(awk '/instructions$/ { print $3 }' count1000)
	long=$(awk '/instructions$/ { print $3 }' count2000)
	atf_check_equal $((1000 * round)) $((long - short))
}

# Sections and their tables, spread over more blocks than the kernel keeps.
large_file() {
	awk 'BEGIN {
		for (i = 0; i < 5000; i++)
			printf "int v%d = %d, *p%d = &v%d;\n", i, i, i, i
		printf "int **all[] = {"
		for (i = 0; i < 5000; i++)
			printf "&p%d,", i
		print "};"
		print "int total(void) { int sum = 0;"
		print "for (int i = 0; i < 5000; i++) sum += **all[i];"
		print "return sum; }"
	}' >source
	module large CFLAGS=-fdata-sections <source
	session <<'END'
modload -f large/large.kmod
prints $((4999 * 5000 / 2)) kobj call total
END
}

# shellcheck disable=SC2086 # lists of words
atf_init_test_cases() {
	each helpers $ALL_MACHINES
	each own_helper shark
	each old_abi shark
	each thumb shark
	each without_division sparc
	each got_from_init sparc64 sparc alpha
	each cplusplus host shark aarch64 i386
	each arguments $MACHINES
	each wide_argument shark vax
	each large_file $DRIVEN
	each count shark vax
}
