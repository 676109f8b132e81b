# A module that goes wrong is named, and the kernel runs on.
# shellcheck source=tests/run/common.sh
. "$(atf_get_srcdir)/common.sh"

faults() {
	for distance in '' --far; do
		session $distance <<'END'
modload faulty
refuses 'unmapped memory at 0x10 in faulty:read_word\+0x' kobj call read_word 16
refuses 'read-only .*\(faulty:add\+0x0\) in faulty:write_text\+0x' \
    kobj call write_text
refuses 'read-only .* in faulty:write_rodata\+0x' kobj call write_rodata
refuses 'read-only .* in faulty:write_kernel\+0x' kobj call write_kernel
refuses 'fault: .* running call_address of faulty' kobj call call_address 16
refuses 'fault: .* faulty:recurse\+0x' kobj call recurse 0
refuses 'fault: .* running recurse_aloud of faulty' kobj call recurse_aloud 0
refuses 'at 0x10 .* module_load of the kernel' kobj call module_load 16
refuses 'panic: reason 7 in faulty:give_up\+0x' kobj call give_up
refuses 'at 0x10 .* running print_at of faulty' kobj call print_at 16
prints 5 kobj call add 2 3
logged 'in faulty:write_text'
END
	done
}

# AArch64 defines the quotient as zero.
division() {
	session <<'END'
modload faulty
refuses 'division by zero.*divide' kobj call divide 1 0
END
}

failed_init() {
	session --timeout 1 <<'END'
before=$(kobj call kmem_available)
refuses 'in faulty:write_text\+0x.* init of faulty' modload -b fault=1 faulty
refuses 'hang: .* in faulty:spin\+0x.* init of faulty' modload -b spin=1 faulty
prints "$before" kobj call kmem_available
modload faulty
END
}

# Most of this hang is spent in the kernel, which must not be cut short.
hang_while_printing() {
	session --timeout 1 <<'END'
modload faulty
refuses 'hang: .* running chatter of faulty' kobj call chatter
prints 5 kobj call add 2 3
END
}

no_execute() {
	session <<'END'
modload faulty
for what in data rodata heap; do
	refuses 'not executable.*faulty:call_address\+0x' kobj call run_$what
done
END
}

alignment() {
	session <<'END'
modload faulty
refuses 'misaligned .* in faulty:read_word\+0x' kobj call read_misaligned
END
}

# Zero is the VAX's HALT, which would stop the simulator for good.
halt() {
	session <<'END'
modload faulty
refuses 'illegal instruction in faulty:variable\+0x' kobj call run_data
prints 5 kobj call add 2 3
END
}

freed_init() {
	module once <<'END'
#include <sys/module.h>
MODULE(MODULE_CLASS_MISC, once, 0);
static volatile int value = 42;
__attribute__((section(".init.text"), noinline)) static int setup(void)
{ return value; }
int again(void) { return setup() + 1; }
static int once_modcmd(modcmd_t c, void *p)
{ return c == MODULE_CMD_INIT && again() != 43; }
END
	session <<'END'
modload once/once.kmod
refuses 'fault: .* running again of once' kobj call again
END
}

branch_protection() {
	cat >source <<'END'
int past_pad(void) { return 3; }
int call(int skip)
{
	int (*volatile f)(void) = (int (*)(void))((char *)past_pad + skip);
	return f() + 1;
}
END
	module guarded CFLAGS='-O2 -mbranch-protection=standard' <source
	module plain <source
	session --far <<'END'
modload -f guarded/guarded.kmod
prints 4 kobj call call 0
refuses 'BTI landing pad in guarded:past_pad\+0x4' kobj call call 4
modunload guarded
modload -f plain/plain.kmod
prints 4 kobj call call 0
END
	session --cpu cortex-a53 <<'END'
modload -f guarded/guarded.kmod
prints 4 kobj call call 4
END
}

# shellcheck disable=SC2046,SC2086 # lists of words
atf_init_test_cases() {
	each faults $ALL_MACHINES
	each division $(machines_with division-trap)
	each failed_init $MACHINES
	each hang_while_printing $DRIVEN
	each no_execute $(machines_with no-execute)
	each alignment shark
	each halt vax
	each freed_init $DRIVEN aarch64
	each branch_protection aarch64
}
