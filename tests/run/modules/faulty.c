/* Each function goes wrong in a way of its own. */
#include <sys/kmem.h>
#include <sys/module.h>
#include <sys/systm.h>

MODULE(MODULE_CLASS_MISC, faulty, NULL);

int add(int, int), read_word(const volatile int *), write_text(void),
    write_rodata(void), run_data(void), run_rodata(void), run_heap(void),
    read_misaligned(void), call_address(int (*)(void)), divide(int, int),
    recurse(int), recurse_aloud(int), spin(void), chatter(void), give_up(void),
    print_at(char *), write_kernel(void);

static const int constant[4] = { 1 };
static int variable[4] = { 1 };
static volatile int forever = 1;

int
add(int a, int b)
{
	return a + b;
}

__attribute__((noinline)) int
read_word(const volatile int *address)
{
	return *address;
}

__attribute__((always_inline)) static inline int
write_byte(uintptr_t address)
{
	*(volatile char *)address = 0;
	return 0;
}

__attribute__((noinline)) int
write_text(void)
{
	return write_byte((uintptr_t)add);
}

int
write_rodata(void)
{
	return write_byte((uintptr_t)constant);
}

int
write_kernel(void)
{
	return write_byte((uintptr_t)puts);
}

__attribute__((noinline)) int
call_address(int (*function)(void))
{
	return function() + 1;
}

static int
jump_to(const void *address)
{
	int (*volatile function)(void) = (int (*)(void))(uintptr_t)address;

	return call_address(function);
}

int
run_data(void)
{
	return jump_to(variable);
}

int
run_rodata(void)
{
	return jump_to(constant);
}

int
run_heap(void)
{
	return jump_to(kmem_zalloc(16, KM_SLEEP));
}

int
read_misaligned(void)
{
	volatile uintptr_t address = (uintptr_t)variable + 1;

	return read_word((int *)address);
}

int
divide(int a, int b)
{
	return a / b;
}

int
recurse(int depth)
{
	int (*volatile again)(int) = recurse;

	return again(depth + 1) + 1;
}

/* The deepest frames are then the kernel's. */
int
recurse_aloud(int depth)
{
	int (*volatile again)(int) = recurse_aloud;

	return printf("%.0d", 0) + again(depth + 1);
}

__attribute__((noinline)) int
spin(void)
{
	while (forever)
		continue;
	return 0;
}

int
chatter(void)
{
	while (forever)
		printf(".");
	return 0;
}

int
give_up(void)
{
	panic("reason %d", 7);
}

int
print_at(char *string)
{
	return printf("%s\n", string) + 1;
}

static int
faulty_modcmd(modcmd_t command, void *properties)
{
	bool yes;

	if (command != MODULE_CMD_INIT)
		return 0;
	if (prop_dictionary_get_bool(properties, "spin", &yes))
		return spin();
	if (prop_dictionary_get_bool(properties, "fault", &yes))
		return write_text();
	return 0;
}
