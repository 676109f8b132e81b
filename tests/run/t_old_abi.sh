# Modules of ARM's old ABI on the shark, beside those of the EABI.
# shellcheck source=tests/run/common.sh
. "$(atf_get_srcdir)/common.sh"

OLD='-mabi=apcs-gnu -mno-thumb-interwork'

# module_of old|new NAME [FLAG]... <SOURCE
module_of() {
	[ "$1" = old ] && abi=$OLD || abi=
	name=$2 modules=.
	shift 2
	module "$name" CFLAGS="-O2 $abi $*" LDFLAGS="$abi"
}

# wide old|new NAME [FLAG]...
wide() {
	module_of "$@" -DNAME="$2" <"$KOBJ_SOURCE/tests/run/modules/wide.c"
}

# The workstation's C library prints what each module must, once for init.
expect_from() {
	atf_check cc -DNATIVE -o native "$KOBJ_SOURCE/tests/run/modules/wide.c"
	for _; do ./native; done >expected
}

wide_arguments() {
	for level in -O0 -O2 -Os; do
		rm -rf old new
		wide old old $level
		wide new new $level
		expect_from old new old new
		session <<'END'
modload -i wide=-81985529216486896 old/old.kmod
modload -i wide=-81985529216486896 new/new.kmod
prints 0 kobj call old_print
prints 0 kobj call new_print
kobj dmesg >actual
refuses 'panic: 1 -2 3 ' kobj call old_panic
refuses 'panic: 1 -2 3 ' kobj call new_panic
END
		atf_check diff expected actual
	done
}

# Each takes the memory that one of the other ABI has left.
in_turn() {
	wide old old
	wide new new
	expect_from old new old
	session --boot old <<'END'
modunload old
modload new
modunload new
modload old
kobj dmesg >actual
END
	atf_check diff expected actual
}

# However the old caller has left the stack, an EABI module finds it aligned.
loading_the_other_abi() {
	wide new new
	module_of old loader <<'END'
#include <sys/module.h>
#include <sys/systm.h>
int load(int words)
{
	volatile int padding[words];
	int error = module_load("new", 0, NULL, MODULE_CLASS_ANY);

	printf("%lld\n", 7LL);
	return (padding[0] = error) || module_unload("new");
}
END
	expect_from new
	echo 7 >>expected
	cat expected expected >twice
	session <<'END'
modload -f loader/loader.kmod
prints 0 kobj call load 1
prints 0 kobj call load 2
kobj dmesg >actual
END
	atf_check diff twice actual
}

binding_to_the_other_abi() {
	for each in old new; do
		echo "int ${each}_high(int a, long long b) { return b >> 32; }" |
		    module_of $each ${each}_provider
		for other in old new; do
			module_of $each ${each}_to_$other <<END
int ${other}_high(int, long long);
int ${each}_use(void) { return ${other}_high(1, 5LL << 32); }
END
		done
	done
	session <<'END'
modload -f old_provider/old_provider.kmod
modload -f new_provider/new_provider.kmod
refuses 'old ABI.*EABI' modload -f old_to_new/old_to_new.kmod
refuses 'old ABI.*EABI' modload -f new_to_old/new_to_old.kmod
modload -f old_to_old/old_to_old.kmod
modload -f new_to_new/new_to_new.kmod
prints 5 kobj call old_use
prints 5 kobj call new_use
END
}

atf_init_test_cases() {
	each wide_arguments shark
	each in_turn shark
	each loading_the_other_abi shark
	each binding_to_the_other_abi shark
}
