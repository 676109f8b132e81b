/* Every way in which compiled code and data come to hold an address. */
#include "helper.h"

/* These fill several pages, except on the CPU whose machine has 16 KB. */
#ifdef __ARM_ARCH_6M__
#define ZEROS 300
#else
#define ZEROS 3000
#endif

int check_pointers(void), doubled(int);

const int constants[] = { 10, 11, 12, 13 };
int variables[] = { 20, 21, 22, 23 };
int zeros[ZEROS];

struct table {
	const int *constant, *variable, *zero;
	uintptr_t before;
	const char *text, *of_kernel;
	int (*function)(int);
	int (*in_kernel)(void);
};

#define TABLE                                                            \
	{                                                                \
		&constants[1], &variables[3], &zeros[ZEROS - 1],         \
		    (uintptr_t)variables - 20, &"addend"[3], ostype + 1, \
		    doubled, kmem_available                              \
	}

const struct table read_only = TABLE;
struct table writable = TABLE;

struct __attribute__((packed)) {
	char odd;
	int *pointer;
} unaligned = { 1, &variables[2] };

NOINLINE int
doubled(int value)
{
	return 2 * value;
}

static void
check_table(const struct table *table)
{
	CHECK(*table->constant == 11 && *table->variable == 23);
	CHECK(*table->zero == 0 && table->zero == zeros + ZEROS - 1);
	CHECK(table->before + 20 == OPAQUE(variables));
	CHECK(strcmp(table->text, "end") == 0);
	CHECK(strcmp(table->of_kernel, "obj") == 0);
	CHECK(table->of_kernel == ostype + 1);
	CHECK(table->function(21) == 42 && table->function == doubled);
	/* A function has one address, even where calls go through a stub. */
	CHECK(table->in_kernel() > 0 && table->in_kernel == kmem_available);
}

static NOINLINE int
through_jump_table(int choice)
{
	switch (choice) {
	case 0:
		return doubled(choice) + 1;
	case 1:
		return variables[0];
	case 2:
		return (int)strlen(ostype);
	case 3:
		return doubled(variables[1]);
	case 4:
		return zeros[7] - 1;
	case 5:
		return variables[2] ^ 1;
	default:
		return 0;
	}
}

int
check_pointers(void)
{
	static const int results[] = { 1, 20, 4, 42, -1, 23, 0 };
	unsigned char bytes[sizeof(unaligned)];
	int *pointer;

	check_table((const struct table *)OPAQUE(&read_only));
	check_table((const struct table *)OPAQUE(&writable));
	for (size_t i = 0; i < sizeof(bytes); i++)
		bytes[i] = ((volatile unsigned char *)&unaligned)[i];
	memcpy(&pointer, bytes + 1, sizeof(pointer));
	CHECK(bytes[0] == 1 && pointer == &variables[2]);
	for (int i = 0; i < 7; i++)
		CHECK(through_jump_table((int)OPAQUE(i)) == results[i]);
	return 0;
}
