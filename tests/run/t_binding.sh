# Whose definition a running module uses, and what becomes of its sections.
# shellcheck source=tests/run/common.sh
. "$(atf_get_srcdir)/common.sh"

HEADERS='#include <sys/module.h>
#include <sys/systm.h>
#define WEAK __attribute__((weak, noinline))
#define IN(name) __attribute__((used, noinline, section(name)))'

# plain NAME REQUIRED [MAKE-ARGUMENT]... <SOURCE: add a declaration, and build.
plain() {
	self=$1 required=$2
	shift 2
	cat - >body
	cat - body >source <<END
$HEADERS
MODULE(MODULE_CLASS_MISC, $self, "$required");
static int ${self}_modcmd(modcmd_t c, void *p) { return 0; }
END
	module "$self" "$@" <source
	modules=$PWD
}

# by_hand NAME COMMAND REQUIRED <SOURCE: all parts of the declaration are weak.
by_hand() {
	{
		echo "$HEADERS"
		cat
		cat <<END
__attribute__((weak)) const char name[] = "$1";
__attribute__((weak)) const modinfo_t info = { MODULE_ABI_VERSION,
	MODULE_CLASS_MISC, $2, name, $3 };
__attribute__((used, section("link_set_modules")))
static const modinfo_t *const entry = &info;
END
	} >source
	module "$1" <source
	modules=$PWD
}

weak_declaration() {
	by_hand a a_command NULL <<'END'
WEAK int a_command(modcmd_t c, void *p) { printf("a%d\n", c); return 0; }
const char elsewhere[] = "a";
END
	by_hand b b_command list <<'END'
WEAK int b_command(modcmd_t c, void *p) { printf("b%d\n", c); return 0; }
__attribute__((weak)) const char list[] = "a";
END
	echo 'int b_command(modcmd_t, void *);' | by_hand c b_command '"b"'
	echo 'extern const char elsewhere[];' | by_hand d NULL elsewhere
	session <<'END'
modload c
refuses 'lies in another module' modload d
for name in c b a; do
	modunload $name
done
prints 'a0 b0 b0 b1 b1 a1' sh -c 'kobj dmesg | grep ^..$ | xargs'
END
}

# The stranger's definition is the oldest, and so shadows the provider's.
yields_along_requirements() {
	for row in stranger::1 base::2 middle:base:3 top:middle:4 loner::5; do
		self=${row%%:*} required=${row#*:}
		plain "$self" "${required%:*}" <<END
WEAK int pick(void) { return ${row##*:}; }
__attribute__((weak)) int value = ${row##*:};
int ${self}_sees(void) { return 10 * pick() + value; }
END
	done
	echo 'int pick(void); int user_sees(void) { return pick(); }' |
	    plain user top
	echo 'int pick(void) { return 9; }' | plain strong ''
	session <<'END'
modload stranger
modload user
modload loner
prints 11 kobj call stranger_sees
prints 22 kobj call top_sees
prints 55 kobj call loner_sees
prints 2 kobj call user_sees
modunload stranger
modunload user
modload strong
modload user
prints 9 kobj call user_sees
prints 22 kobj call top_sees
END
}

hidden_reference() {
	echo 'int secret = 7;' | plain owner ''
	plain seeker owner <<'END'
extern int secret __attribute__((visibility("hidden")));
int *pointer = &secret;
END
	session <<'END'
refuses 'secret: undefined symbol; it is hidden' modload seeker
END
}

default_versions() {
	plain library '' <<'END'
int one(void) { return 1; }
int two(void) { return 2; }
__asm__(".symver one, api@V1\n.symver two, api@@V2");
END
	plain caller library <<'END'
int api(void), old(void), new(void);
__asm__(".symver old, api@V1\n.symver new, api@V2");
int versions(void) { return 100 * api() + 10 * old() + new(); }
END
	echo 'int api(void) { return 3; }' | plain rival ''
	session <<'END'
modload caller
prints 212 kobj call versions
refuses 'duplicate symbol api' modload rival
END
}

init_sections() {
	echo 'IN(".init.text") int once(void) { return 1; }' | plain unused ''
	plain by_code '' <<'END'
IN(".init.text") static int early(void) { static volatile int n = 42; return n; }
int late_call(void) { return early() + 1; }
END
	plain by_data '' <<'END'
IN(".init.text") static int early(void) { return 42; }
int (*volatile hook)(void) = early;
int through_pointer(void) { return hook(); }
END
	session <<'END'
has_init() {
	modstat --map "$1" | grep -c '\.init\.text' || :
}
memory=$(kobj call kmem_available)
modload unused
prints 0 has_init unused
refuses 'no loaded module' kobj call once
modload by_code
modload by_data
prints 0 has_init by_code
refuses 'fault: ' kobj call late_call
prints 1 has_init by_data
prints 42 kobj call through_pointer
for name in unused by_code by_data; do
	modunload $name
done
prints "$memory" kobj call kmem_available
END
}

# The arrays are too large to be small data, which is always writable.
constant_pointers() {
	plain table '' CFLAGS='-O2 -fPIC -fdata-sections' <<'END'
static int own;
int *const local[4] = { &own };
const char *const global[4] = { ostype };
int spoil(int i) { *(void *volatile *)(i ? (void *)local : (void *)global) = 0; return 0; }
END
	atf_check -o match:'\.data\.rel\.ro' readelf -SW table/table.kmod
	session <<'END'
modload table
refuses 'read-only' kobj call spoil 0
refuses 'read-only' kobj call spoil 1
END
}

# As in ld, .ctors.N has the priority 65535 - N, and runs from its end.
old_constructors() {
	plain trace '' <<'END'
static int digits;
static void one(void) { digits = 10 * digits + 1; }
static void two(void) { digits = 10 * digits + 2; }
static void three(void) { digits = 10 * digits + 3; }
#define LIST(name) __attribute__((used, section(name))) static void (*const
LIST(".ctors.65335") later[])(void) = { three, two };
LIST(".ctors.65434") sooner[])(void) = { one };
int get(void) { return digits; }
END
	atf_check -o ignore kobj pack --prelink --output fast.kmod \
	    trace/trace.kmod
	session <<'END'
modload trace
prints 123 kobj call get
modunload trace
modload ./fast.kmod
prints 123 kobj call get
END
}

# Only what is surely the function of a call may wait to be bound.
lazy_operands() {
	cat >user.S <<'END'
	.macro function name
	.globl \name
	.type \name, @function
\name:	.word 0
	.endm
	function by_jsb
	jsb leaf
	ret
	function by_list
	callg list, argument
	ret
	function by_count
	pushl $7
	calls count, argument
	ret
END
	cat >later.S <<'END'
	.globl leaf, list, count, argument
leaf:	movl $5, %r0
	rsb
	.type argument, @function
argument: .word 0
	movl 4(%ap), %r0
	ret
	.data
list:	.long 1, 6
count:	.long 1
END
	module user SRCS=user.S </dev/null
	module later SRCS=later.S </dev/null
	modules=$PWD
	session <<'END'
refuses 'leaf: undefined' modload -f -L user
grep -q 'list: undefined' message
grep -q 'count: undefined' message
modload -f later
modload -f -L user
prints 5 kobj call by_jsb
prints 6 kobj call by_list
prints 7 kobj call by_count
END
}

# shellcheck disable=SC2086 # lists of words
atf_init_test_cases() {
	machines=$(printf '%s\n' $MACHINES i386 | sort -u)
	for behaviour in weak_declaration yields_along_requirements \
	    hidden_reference default_versions init_sections constant_pointers; do
		each $behaviour $machines
	done
	each lazy_operands vax
	each old_constructors host vax
}
