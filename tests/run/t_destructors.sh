# An object is destroyed once, when no loaded module can use it, and by code
# that is still mapped.
# shellcheck source=tests/run/common.sh
. "$(atf_get_srcdir)/common.sh"

# sharer NAME REQUIRED VARIABLES [C-FLAG]...: NAME_VARIABLE(how) constructs a
# variable as C++ would, unless that has been done. Its destructor is registered
# with the object (0), without it as for an array (1), or by atexit() (2).
sharer() {
	self=$1 required=$2 variables=$3
	shift 3
	{
		cat <<END
#include <sys/module.h>
#include <sys/systm.h>
MODULE(MODULE_CLASS_MISC, $self, "$required");
int __cxa_atexit(void (*)(void *), void *, void *), atexit(void (*)(void));
extern char __dso_handle;
#ifndef CHECK
#define CHECK 0
#endif
END
		for v in $variables; do
			cat <<END
__attribute__((weak)) int $v;
static void drop_$v(void *p) { printf("$self:$v=%d\n", $v + CHECK); $v = -1; }
static void exit_$v(void) { drop_$v(NULL); }
int ${self}_$v(int how)
{
	if ($v == 0 && how == 2)
		atexit(exit_$v);
	else if ($v == 0)
		__cxa_atexit(drop_$v, how ? NULL : &$v, &__dso_handle);
	return $v ? $v : ($v = 42);
}
END
		done
		cat <<END
static int ${self}_modcmd(modcmd_t command, void *arg)
{
#ifdef INIT
	if (command == MODULE_CMD_INIT)
		return INIT;
#endif
	return 0;
}
END
	} >source
	module "$self" CPPFLAGS="$*" <source
	modules=$PWD
}

# each_way <SCRIPT: run it with $how set to each way, and find no leak.
each_way() {
	cat - >steps
	session <<'END'
# drops TEXT MODULE...: unloading them prints just this.
drops() {
	news=$1
	shift
	heard=$(kobj dmesg | wc -l)
	for each; do
		modunload "$each"
	done
	prints "$news" sh -c "kobj dmesg | tail -n +$((heard + 1)) | xargs"
}
memory=$(kobj call kmem_available)
for how in 0 1 2; do
	. ./steps
	prints "$memory" kobj call kmem_available
done
END
}

outlives_its_constructor() {
	sharer a '' x
	sharer b a x
	each_way <<'END'
modload b
prints 42 kobj call b_x $how
drops '' b
refuses 'no module named' modstat b
refuses 'no loaded module' kobj call b_x 0
prints 42 kobj call a_x $how
# The name is free again, though the first one's memory stays.
modload b
prints 42 kobj call b_x $how
drops '' b
drops b:x=42 a
END
}

nothing_stays_without_need() {
	sharer a '' x
	sharer b a 'x own'
	sharer c a own
	each_way <<'END'
modload a
prints 42 kobj call a_x $how
with_a=$(kobj call kmem_available)
modload b
prints 42 kobj call b_x $how
prints 42 kobj call b_own 0
drops b:own=42 b
modload c
prints 42 kobj call c_own $how
drops c:own=42 c
prints "$with_a" kobj call kmem_available
drops a:x=42 a
END
}

chain() {
	sharer a '' 'x y z'
	sharer b a 'x y z'
	sharer c b 'x y z'
	each_way <<'END'
modload c
kobj call c_x $how
kobj call a_y $how
kobj call b_z $how
drops '' c b
drops 'b:z=42 a:y=42 c:x=42' a
END
}

# The last module cannot tell whose array is whose, so both wait for both.
diamond() {
	sharer base '' x
	sharer left base 'x y'
	sharer right base z
	sharer top left,right 'x y z'
	each_way <<'END'
modload top
kobj call top_y $how
kobj call top_z $how
drops '' top
if [ $how = 0 ]; then
	drops top:y=42 left
	prints 42 kobj call right_z 0
	drops top:z=42 right
	drops '' base
else
	drops '' left
	prints 42 kobj call right_z 0
	drops '' right
	drops 'top:z=42 top:y=42' base
fi
END
}

failed_init() {
	sharer a '' x
	sharer b a x "-DINIT='(b_x(arg != NULL), EIO)'"
	sharer c b ''
	each_way <<'END'
modload a
refuses 'init command of b' modload b
prints 42 kobj call a_x $how
drops b:x=42 a
refuses 'init command of b' modload c
prints b:x=42 sh -c 'kobj dmesg | grep : | grep = | tail -n 1'
END
}

# The destructor calls a module that is unloaded before it runs.
other_provider() {
	sharer a '' x
	sharer deep '' w
	sharer lib deep v "-DCHECK='({ int deep_w(int); deep_w(0); })'"
	sharer b a,lib x "-DCHECK='({ int lib_v(int); lib_v(0); })'"
	each_way <<'END'
modload b
kobj call b_x $how
drops '' b lib deep
drops 'b:x=84 lib:v=84 deep:w=42' a
END
}

from_cplusplus() {
	cat >shared.h <<'END'
#include <sys/module.h>
#include <sys/systm.h>
struct Noisy {
	int id;
	Noisy(int i) : id(i) {}
	~Noisy() { printf("drop %d\n", id); }
};
template <int N> struct Holder { static Noisy pair[2]; };
template <int N> Noisy Holder<N>::pair[2] = { N, N + 1 };
inline int lone() { static Noisy noisy(1); return noisy.id; }
END
	cat >a.cc <<'END'
#include "shared.h"
MODULE(MODULE_CLASS_MISC, a, nullptr);
static int a_modcmd(modcmd_t, void *) { return 0; }
inline int row() { static Noisy three[] = { 2, 3 }; return three[1].id; }
extern "C" int a_sum() { return lone() + row() + Holder<4>::pair[0].id; }
END
	sed 's/ a, nullptr/ b, "a"/; s/\<a_/b_/' a.cc >b.cc
	case $machine in
	host) compiler=g++ ;;
	shark) compiler='clang-19 --target=arm-none-eabi' ;;
	*) compiler="clang-19 --target=$machine-none-elf" ;;
	esac
	modules=$PWD
	for flags in -O0 '-O2 -fvisibility-inlines-hidden'; do
		for self in a b; do
			module $self -B SRCS=$self.cc KMOD_CC="$compiler" \
			    CFLAGS="$flags" </dev/null
		done
		session <<'END'
memory=$(kobj call kmem_available)
modload b
prints 8 kobj call b_sum
modunload b
prints '' kobj dmesg
prints 8 kobj call a_sum
modunload a
prints 'drop 3 drop 2 drop 1 drop 5 drop 4' sh -c 'kobj dmesg | xargs'
prints "$memory" kobj call kmem_available
END
	done
}

# shellcheck disable=SC2086 # lists of words
atf_init_test_cases() {
	each outlives_its_constructor $ALL_MACHINES
	for behaviour in nothing_stays_without_need chain diamond failed_init \
	    other_provider; do
		each $behaviour host vax
	done
	each from_cplusplus host shark aarch64 i386
}
