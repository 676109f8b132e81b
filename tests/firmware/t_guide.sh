# docs/firmware.md, followed to the letter on QEMU's M-profile boards.

# shellcheck source=tests/firmware/common.sh
. "$(atf_get_srcdir)/common.sh"

recipe()
{
	block "$1" >commands
	atf_check sh -e commands
}

# shellcheck disable=SC2086 # a list of words
compile()
{
	atf_check $cc "$@"
}

with_libgcc()
{
	cat >one.c <<-'EOF'
	#include "port.h"
	long long divide(long long, long long);
	int module_main(void)
	{
		say("quotient", (int)divide(42000000000 * ticks, 6000000000));
		say("root", (int)(ticks * 1.5f));
		return 0;
	}
	EOF
	echo 'long long divide(long long a, long long b) { return a / b; }' >two.c
	recipe lgcc
	runs 'quotient 42\nroot 9\n'
}

with_cxx()
{
	cat >plugin.cc <<-'EOF'
	extern "C" void say(const char *, int);
	struct Counter {
		int count;
		Counter(int start) : count(start) { say("made", count); }
		~Counter() { say("gone", count); }
		virtual int next() { return ++count; }
	};
	Counter first(10), second(20), *volatile chosen = &second;
	extern "C" int module_main() { return chosen->next() != 21; }
	EOF
	recipe plugin.cc
	runs 'made 10\nmade 20\ngone 21\ngone 10\n'
}

with_archive()
{
	echo 'void absent(void); void unused(void) { absent(); }' |
	    cat "$KOBJ/docs/firmware/hello.c" - >member.c
	compile -ffunction-sections -c member.c
	atf_check arm-none-eabi-ar rc libplugin.a member.o
	recipe libplugin
	runs 'Hello from a module: 42\n'
}

with_own_memset()
{
	cat >own.c <<-'EOF'
	#include "port.h"
	__attribute__((noipa)) void *memset(void *p, int c, size_t size)
	{
		say("own memset", c);
		return p;
	}
	int module_main(void) { return memset(0, 7, 0) != 0; }
	EOF
	compile -fno-builtin -c -o module.o own.c
	runs 'own memset 7\n'
}

# The targets for RAM, on a module that has one function and exports it.
within_targets()
{
	echo 'int module_main(void) { return 0; }' >least.c
	compile -c -o module.o least.c
	runs ''
	atf_check test "$(sed -n 's/^peak //p' console)" -le 1536
	atf_check test "$(sed -n 's/^trimmed //p' console)" -le $((256 + 32 + 12))
}

with_missing_symbol()
{
	echo 'int strlen(void); int module_main(void) { return strlen(); }' >bad.c
	compile -fno-builtin -c bad.c
	atf_check -o ignore kobj pack --prelink --output module bad.o
	boot 1
	if [ "$build" = full ]; then
		atf_check -o ignore grep 'strlen: undefined symbol' console
	else
		atf_check -o ignore grep -x 'module: E30 strlen' console
	fi
	# The firmware has the function, but does not export it.
	atf_check -o match:' T strlen$' arm-none-eabi-nm firmware
	atf_check -s exit:1 -e match:'strlen: undefined' \
	    kobj link --kernel firmware module
	[ "$build" = tiny ] || return 0
	cp hello.o module
	boot 1
	atf_check -s exit:1 -e match:'only prelinked' \
	    kobj link --kernel firmware module
}

every_recipe()
{
	on "$1" "$2"
	follow_guide
	check_sizes
	with_libgcc
	with_cxx
	with_archive
	with_own_memset
	within_targets
	with_missing_symbol
}

# No instruction of any stub may read memory, but for the stack.
check_no_literal()
{
	atf_check -o save:map kobj link --kernel firmware --base 0x60000000 \
	    --output image module
	atf_check -o ignore grep ^stub map
	grep ^stub map | while read -r _ address size _; do
		arm-none-eabi-objdump -D -b binary -m arm -M force-thumb \
		    --start-address=$((address - 0x60000000)) \
		    --stop-address=$((address + size - 0x60000000)) image
	done | awk -F '\t' 'NF > 2 { print $3 }' >instructions
	atf_check -s exit:1 grep -Evx \
	    'mov[wts]|lsls|adds|bx|nop|push|str|pop' instructions
}

pure_code()
{
	on "$1" "$2"
	follow_guide
	cat >pure.c <<-'EOF'
	#include <string.h>
	#include "port.h"
	char buffer[8];
	int module_main(void)
	{
		memset(buffer, 'x', (size_t)ticks);
		say(buffer, ticks);
		return 0;
	}
	EOF
	compile -mpure-code -c -o module.o pure.c
	runs 'xxxxxx 6\n'
	check_no_literal
	atf_check -o ignore kobj pack --prelink --output module module.o
	check_no_literal
}

with_lto()
{
	on m3 small
	CPU="$CPU -flto -ffat-lto-objects -Wall -Werror"
	follow_guide
	check_sizes
}

codes_are_listed()
{
	sed -n 's/.*KLD_CAUSE_.* = \([0-9]*\).*/\1/p' \
	    "$KOBJ/sys/kobj/support/causes.h" >codes
	atf_check test -s codes
	atf_check -o file:codes sed -n 's/^| \([0-9][0-9]*\) |.*/\1/p' "$guide"
}

# The compiler checks the sizes that kobj link --sizes has for these records.
narrow_records()
{
	atf_check arm-none-eabi-gcc -fsyntax-only -I"$KOBJ/sys/include" \
	    -I"$KOBJ/arch/arm" -xc "$KOBJ/tools/lib/target/narrow.h"
}

atf_init_test_cases()
{
	add m3_full every_recipe m3 full
	add m3_small every_recipe m3 small
	add m3_tiny every_recipe m3 tiny
	add m0_small every_recipe m0 small
	add m4_tiny every_recipe m4 tiny
	add m23_tiny every_recipe m23 tiny
	add m33_small every_recipe m33 small
	add pure_m0 pure_code m0 full
	add pure_m3 pure_code m3 tiny
	add pure_m23 pure_code m23 small
	add with_lto
	add codes_are_listed
	add narrow_records
}
