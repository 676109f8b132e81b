/*
 * Arithmetic that needs the kernel's helpers on one CPU or another, and its
 * printf() and string functions. With -DNATIVE this is a program, which gets
 * the same from the workstation's CPU and C library.
 */
#ifdef NATIVE
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#else
#include <sys/systm.h>
#endif

int sums(void);

static const volatile uint64_t operands[] = { 0, 1, 2, 7, 31, 32, 33, 63, 1000,
	0x7fffffff, 0x80000001, 0xfffffff9, 0x100000000, 0x123456789abcdef0,
	0x7fffffffffffffff, 0x8000000000000003, 0xfffffffffffffff9 };

#define OPERANDS (sizeof(operands) / sizeof(operands[0]))

static uint32_t sum;

__attribute__((noinline)) static void
mix(uint64_t value)
{
	sum = (sum * 31 + (uint32_t)(value >> 32)) * 31 + (uint32_t)value;
}

static void
mix_division(uint64_t a, uint64_t b)
{
	if (b != 0) {
		mix(a / b);
		mix(a % b);
		mix((uint64_t)((int64_t)a / (int64_t)b));
		mix((uint64_t)((int64_t)a % (int64_t)b));
	}
	if ((uint32_t)b != 0 && (int32_t)b != -1) {
		mix((uint32_t)a / (uint32_t)b);
		mix((uint32_t)a % (uint32_t)b);
		mix((uint32_t)((int32_t)a / (int32_t)b));
		mix((uint32_t)((int32_t)a % (int32_t)b));
	}
}

static void
mix_bits(uint64_t a, unsigned count)
{
	mix(a << count);
	mix(a >> count);
	mix((uint64_t)((int64_t)a >> count));
	mix(__builtin_bswap64(a));
	mix(__builtin_bswap32((uint32_t)a));
	mix((unsigned)__builtin_popcountll(a));
	mix((unsigned)__builtin_parity((uint32_t)a));
	mix((unsigned)__builtin_ffsll((long long)a));
	if ((uint32_t)a != 0) {
		mix((unsigned)__builtin_clzll(a));
		mix((unsigned)__builtin_clz((uint32_t)a));
		mix((unsigned)__builtin_ctz((uint32_t)a));
	}
}

/* In Thumb-1 at -Os, this calls a helper. */
static void
mix_case(unsigned choice, uint64_t a, uint64_t b)
{
	switch (choice) {
	case 0:
		mix(a * b);
		break;
	case 1:
		mix(a < b);
		break;
	case 2:
		mix((int64_t)a < (int64_t)b);
		break;
	case 3:
		mix(a - b);
		break;
	case 4:
		mix_bits(b, 9);
		break;
	case 5:
		mix_division(b, a);
		break;
	default:
		break;
	}
}

static void
print_formats(void)
{
	volatile size_t room = 6;
	char text[24];

	printf("[%d|%5d|%-5d|%05d|%+d|% d|%.3d|%.0d|%i]\n", -1, 42, 42, -42, 42,
	    42, 7, 0, INT32_MIN);
	printf("[%u|%#x|%#X|%#o|%#x|%08lx|%zu|%hhd|%hu]\n", ~0U, 255U, 255U, 8U,
	    0U, 0xabcUL, sizeof(text), (signed char)-3, (unsigned short)65535);
	printf("[%lld|%llu|%llo]\n", (long long)INT64_MIN, ~0ULL, ~0ULL);
	printf("[%s|%6s|%-6s|%.2s|%*d|%.*s|%c|%%]\n", "a", "ab", "ab", "abc",
	    -4, 1, 1, "xy", 'z');
	printf("%d", snprintf(text, room, "%s", "truncated"));
	printf(" %s\n", text);
	for (size_t i = 0; i < room; i++) {
		memcpy(text, "abcdefghijklmnopqrstuvw", sizeof(text));
		memmove(text + i, text + 4, 9 + i);
		memset(text + 9 + i, '-', room + i % 3);
		printf("%s %d\n", text, strcmp(text, "abcf") < 0);
	}
}

int
sums(void)
{
	for (size_t i = 0; i < OPERANDS * OPERANDS; i++) {
		uint64_t a = operands[i / OPERANDS], b = operands[i % OPERANDS];

		mix_division(a, b);
		mix_bits(a, b % 64);
		mix_case((unsigned)i % 7, a, b);
	}
	printf("%08x\n", (unsigned)sum);
	print_formats();
	return 0;
}

#ifdef NATIVE
int
main(void)
{
	return sums();
}
#endif
