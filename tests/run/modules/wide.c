/*
 * 64-bit values pass to the kernel from each register and stack slot, with the
 * stack at each alignment. With -DNATIVE this is a program that prints the
 * same.
 */
#ifdef NATIVE
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#else
#include <sys/module.h>
#include <sys/systm.h>
#endif

#define WIDE (-0x123456789abcdf0LL)

#ifndef NAME
#define NAME wide
#endif
#define JOIN(name, suffix)  name##suffix
#define NAMED(name, suffix) JOIN(name, suffix)
#define DECLARE(name)	    MODULE(MODULE_CLASS_MISC, name, NULL)

int NAMED(NAME, _print)(void);
void NAMED(NAME, _panic)(void);

/* The old ABI puts the number between two doublewords. */
static struct {
	int before;
	int64_t number;
} property __attribute__((aligned(8))) = { 0, WIDE };

static int (*volatile const pointer)(const char *, ...) = printf;

__attribute__((format(printf, 1, 2))) static void
through_lists(const char *text, ...)
{
	char line[80];
	va_list args;

	va_start(args, text);
	vprintf(text, args);
	va_end(args);
	va_start(args, text);
	vsnprintf(line, sizeof(line), text, args);
	va_end(args);
	printf("%s", line);
}

/* This ends in a jump, which leaves no sign of who called. */
__attribute__((noinline)) static void
print_last(long long value)
{
	printf("%lld\n", value);
}

__attribute__((noinline)) static void
print_each_way(void)
{
	long long value = property.number;
	char line[80];

	printf("%lld %d\n", value, 1);
	printf("%d %lld %d\n", 1, value, 2);
	printf("%d %d %lld %d %jd\n", 1, 2, value, 3, (intmax_t)value);
	printf("%d %d %d %llx %lld\n", 1, 2, 3, (unsigned long long)value, 4LL);
	snprintf(line, sizeof(line), "%lld %d %lld", value, 1, value / 1000);
	pointer("%lld %s\n", value % 1000, line);
	through_lists("%lld %d %lld %d %lld\n", value, 1, value, 2, 3LL);
	print_last(value);
}

int
NAMED(NAME, _print)(void)
{
	for (volatile size_t size = 4; size <= 8; size += 4) {
		*(volatile char *)__builtin_alloca(size) = 0;
		print_each_way();
	}
	return 0;
}

#ifdef NATIVE
int
main(void)
{
	return wide_print();
}
#else
void
NAMED(NAME, _panic)(void)
{
	panic("%lld %lld %d", 1LL, -2LL, 3);
}

DECLARE(NAME);

static int
NAMED(NAME, _modcmd)(modcmd_t command, void *properties)
{
	if (command != MODULE_CMD_INIT)
		return 0;
	property.number = 0;
	if (!prop_dictionary_get_int64(properties, "wide", &property.number))
		property.number = WIDE;
	return NAMED(NAME, _print)();
}
#endif
