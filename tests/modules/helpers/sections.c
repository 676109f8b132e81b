/* Sections that mean something: arrays, link sets, alignment and .init. */
#include "helper.h"

MODULE(MODULE_CLASS_MISC, sections, NULL);

int check_sections(void), call_init_text(void), read_init_data(void);

#define ANNOUNCE(when, name, ...)                                 \
	static void __attribute__((when(__VA_ARGS__))) name(void) \
	{                                                         \
		printf("%s\n", #name);                            \
	}

ANNOUNCE(constructor, construct_last)
ANNOUNCE(constructor, construct_1000, 1000)
ANNOUNCE(constructor, construct_200, 200)
ANNOUNCE(destructor, destruct_200, 200)
ANNOUNCE(destructor, destruct_first)
ANNOUNCE(destructor, destruct_1000, 1000)

/* The assembler keeps these as they are written, which a compiler need not. */
__asm__(".pushsection numbers, \"a\"\n"
	".balign 4\n"
	".long 1, 2, 3\n"
	".popsection");
extern const int __start_numbers[], __stop_numbers[];
extern const int __start_no_such_set[] WEAK, __stop_no_such_set[] WEAK;

static char in_page[3] __attribute__((aligned(256))) = { 7 };
static char past_page[3] __attribute__((aligned(16384)));
static char other_zeros[5000] SECTION(".bss.other");
static volatile int init_data SECTION(".init.data") = 6;

static int init_text(void) NOINLINE SECTION(".init.text");

static int
init_text(void)
{
	return (int)strlen("seven..") * init_data;
}

int
call_init_text(void)
{
	return init_text() + 1;
}

int
read_init_data(void)
{
	return init_data;
}

int
check_sections(void)
{
	const int *numbers = (const int *)OPAQUE(__start_numbers);

	CHECK(OPAQUE(numbers + 3) == OPAQUE(__stop_numbers));
	CHECK(numbers[0] == 1 && numbers[1] == 2 && numbers[2] == 3);
	CHECK(OPAQUE(__start_no_such_set) == OPAQUE(__stop_no_such_set));
	/* A stub that only .init had would now be gone. */
	CHECK(strlen("two") == 3);
	CHECK(OPAQUE(in_page) % 256 == 0 && *(char *)OPAQUE(in_page) == 7);
	CHECK(OPAQUE(past_page) % 16384 == 0);
	memset((char *)OPAQUE(past_page), 1, sizeof(past_page));
	for (size_t i = 0; i < sizeof(other_zeros); i++)
		CHECK(((const char *)OPAQUE(other_zeros))[i] == 0);
	return 0;
}

static int
sections_modcmd(modcmd_t command, void *properties)
{
	(void)properties;
	if (command == MODULE_CMD_INIT)
		printf("init %d\n", call_init_text());
	else
		printf("fini\n");
	return 0;
}
