# kobj exports: what it reads, and that compilers make the right table of it.

# shellcheck source=tests/firmware/common.sh
. "$(atf_get_srcdir)/common.sh"

STRICT='-std=c11 -pedantic -Wall -Wextra -Wconversion -Wmissing-prototypes -Werror'

# gives TEXT NAME...: the table of a file that printf makes has just these.
gives()
{
	# shellcheck disable=SC2059 # it is a format
	printf "$1" >input
	shift
	atf_check kobj exports --output table.c input
	printf '%s\n' "$@" >wanted
	atf_check -o file:wanted sed -n 's/^\t{ "\(.*\)", (kld_addr_t).*/\1/p' table.c
}

refuses()
{
	# shellcheck disable=SC2059 # it is a format
	printf "$1" >input
	atf_check -s exit:1 -e match:"$2" kobj exports --output refused.c input
	atf_check test ! -e refused.c
}

lists()
{
	gives 'puts\nadd\nputs\n' add puts
	gives '\357\273\277 add \r\n\r\n# none\r\n\tputs\t# to the console' add puts
	gives 'add,\r"puts";\r,,\r' add puts
	gives 'a # one letter\nbad\nD face\n"two words"\n' a bad face 'two words'
	gives 'api@@V2\n' api
}

nm_text()
{
	gives '\nmain.o:\n00000000 T add\n00000004 t local\n         U puts\n' add
	gives '00000010 00000004 D count\tmain.c:1\nc000 W op (x) [kmod]\n' count 'op (x)'
	gives '         U puts\n         w maybe\n         U memcpy\n' memcpy puts
}

bad_input()
{
	refuses 'add\nputs memcpy\n' 'input:2: expected one name.*puts memcpy'
	refuses 'add,puts\n' 'input:1: expected one name'
	refuses '"open\n' 'input:1: expected one name'
	refuses '"a\033b"\n' 'cannot spell.*a.x1bb'
	refuses '# nothing\n' 'no global symbol'
	refuses 'a\0b\0' UTF-16
	refuses '\177ELF\1\1\1' truncated
	atf_check -s exit:1 -e match:'replace its input' \
	    kobj exports --output input input
	atf_check -s exit:2 -e match:--output kobj exports input
}

# A program finds each name through the table, and compares the addresses.
write_program()
{
	cat >odd.s <<-'EOF'
		.data
		.globl odd, "a b", "q\"x", "b\\s", "x;y", "*/z", "1st", "%s??/", int, "$é"
	odd:
	"a b":	.byte 0
	"q\"x":	.byte 0
	"b\\s":	.byte 0
	"x;y":	.byte 0
	"*/z":	.byte 0
	"1st":	.byte 0
	"%s??/": .byte 0
	int:	.byte 0
	"$é":	.byte 0
		.section .note.GNU-stack, "", @progbits
	EOF
	cat >main.c <<-'EOF'
	#include <assert.h>
	#include <string.h>
	#include <kobj/exports.h>
	extern char odd[];
	int counter = 3;
	int add(int x) { return x + counter; }
	int only_exported(void) { return 7; }
	static kld_addr_t find(const char *name)
	{
		const struct kld_port port = { .scope = &kld_kernel_exports.scope };
		struct kld_definition found;
		return kld_find_symbol(&port, name, &found) ? found.address : 0;
	}
	int main(void)
	{
		static const char *const names[] = { "a b", "q\"x", "b\\s",
			"x;y", "*/z", "1st", "%s?\?/", "int", "$é" };
		char copy[3];
		for (unsigned i = 0; i < 9; i++)
			assert(find(names[i]) == (kld_addr_t)(odd + i));
		*(int *)find("counter") = 40;
		assert(((int (*)(int))find("add"))(2) == 42);
		assert(((int (*)(void))find("only_exported"))() == 7);
		((void *(*)(void *, const void *, size_t))find("memcpy"))(copy, "ok", 3);
		assert(strcmp(copy, "ok") == 0 && find("main") == 0);
	}
	EOF
	atf_check cc -c odd.s
	atf_check cc -c -I"$KOBJ/sys/include" "$KOBJ/sys/kobj/common.c"
	{
		printf '%s\n' add only_exported memcpy 'D counter'
		nm odd.o
	} >names
	atf_check kobj exports --output table.c names
}

compiles_with()
{
	write_program
	for flags in -O0 '-O2 -flto'; do
		# shellcheck disable=SC2086 # lists of words
		atf_check "$1" $flags $STRICT -I"$KOBJ/sys/include" -c table.c
		# shellcheck disable=SC2086
		atf_check "$@" $flags -Wall -Werror -I"$KOBJ/sys/include" \
		    main.c table.o odd.o common.o
		atf_check ./a.out
	done
}

# ARM and Thumb code call both kinds of function, and use an odd address.
write_arm_kernel()
{
	cat >kernel.s <<-'EOF'
		.arch armv7-a
		.globl in_arm, in_thumb, odd_byte, kld_find_export
		.type in_arm, %function
	kld_find_export:
	in_arm:	bx lr
		.thumb
		.type in_thumb, %function
	in_thumb: bx lr
		.byte 0
		.type odd_byte, %object
	odd_byte: .byte 1, 2, 3
	EOF
	cat >m.s <<-'EOF'
		.arch armv7-a
		bl in_arm
		bl in_thumb
		.thumb
		bl in_arm
		bl in_thumb
		.word in_arm, in_thumb, odd_byte, odd_byte + 1
	EOF
	atf_check arm-none-eabi-as -o kernel.o kernel.s
	atf_check arm-none-eabi-as -o m.o m.s
	atf_check arm-none-eabi-ld -e 0 -o plain kernel.o
	atf_check arm-none-eabi-ld -e 0 -Ttext=0x100000 -R plain -o linked m.o
	atf_check arm-none-eabi-objcopy -O binary linked wanted
}

# kobj link reads the table, so its image shows the addresses and the flags.
arm_and_thumb()
{
	write_arm_kernel
	printf '%s\n' in_arm in_thumb odd_byte >list
	arm-none-eabi-nm plain | grep -E 'in_|odd_' >symbols
	atf_check arm-none-eabi-objcopy -K in_arm -K in_thumb -K odd_byte -S plain elf
	for input in list symbols elf; do
		atf_check kobj exports --output table.c $input
		for compiler in arm-none-eabi-gcc 'clang-19 --target=arm-none-eabi'; do
			# shellcheck disable=SC2086 # lists of words
			atf_check $compiler $STRICT -ffreestanding -fshort-enums \
			    -I"$KOBJ/sys/include" -c table.c
			atf_check arm-none-eabi-ld -e 0 -z noexecstack -o kernel \
			    kernel.o table.o
			atf_check -o ignore kobj link --kernel kernel \
			    --base 0x100000 --output image m.o
			atf_check cmp wanted image
		done
	done
}

atf_init_test_cases()
{
	add lists
	add nm_text
	add bad_input
	add with_gcc compiles_with gcc
	add with_clang compiles_with clang-19 -fuse-ld=lld
	add arm_and_thumb
}
