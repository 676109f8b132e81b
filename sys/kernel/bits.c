/* The bit operations that a compiler calls when the CPU lacks them. */
#include "machine.h"

static int
count_ones(uint64_t value)
{
	int count = 0;

	for (; value != 0; value >>= 1)
		count += (int)(value & 1);
	return count;
}

static int
width(uint64_t value)
{
	int bits = 0;

	for (; value != 0; value >>= 1)
		bits++;
	return bits;
}

static uint64_t
reverse_bytes(uint64_t value, size_t size)
{
	uint64_t reversed = 0;

	for (; size > 0; size--, value >>= 8)
		reversed = reversed << 8 | (value & 0xff);
	return reversed;
}

#define HELPER(result, name, type, formula) \
	result name(type);                  \
	EXPORT(name);                       \
	result name(type x)                 \
	{                                   \
		return (result)(formula);   \
	}

#define HELPERS(mode, type)                                              \
	HELPER(int, __popcount##mode##2, type, count_ones(x))            \
	HELPER(int, __parity##mode##2, type, count_ones(x) & 1)          \
	HELPER(int, __clz##mode##2, type, 8 * (int)sizeof(x) - width(x)) \
	HELPER(int, __ctz##mode##2, type, width(x & -x) - 1)             \
	HELPER(int, __ffs##mode##2, type, width(x & -x))                 \
	HELPER(type, __bswap##mode##2, type, reverse_bytes(x, sizeof(x)))

HELPERS(si, uint32_t)
HELPERS(di, uint64_t)
