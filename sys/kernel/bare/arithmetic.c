/* Nothing here may use the operation that it supplies. */
#include "bare/arithmetic.h"
#include "kernel.h"

/* Long division in binary, then the three operations that are made of it. */
#define DIVISION(mode, bits)                                                  \
	uint##bits##_t __udivmod##mode##4(uint##bits##_t a, uint##bits##_t b, \
	    uint##bits##_t * remainder)                                       \
	{                                                                     \
		uint##bits##_t quotient = 0, bit = 1;                         \
                                                                              \
		if (b == 0)                                                   \
			panic("division by zero");                            \
		for (; b <= a >> 1; b <<= 1)                                  \
			bit <<= 1;                                            \
		for (; bit != 0; b >>= 1, bit >>= 1) {                        \
			if (a >= b) {                                         \
				a -= b;                                       \
				quotient |= bit;                              \
			}                                                     \
		}                                                             \
		if (remainder != NULL)                                        \
			*remainder = a;                                       \
		return quotient;                                              \
	}                                                                     \
                                                                              \
	int##bits##_t __divmod##mode##4(int##bits##_t a, int##bits##_t b,     \
	    int##bits##_t *remainder)                                         \
	{                                                                     \
		uint##bits##_t x = (uint##bits##_t)a, y = (uint##bits##_t)b;  \
                                                                              \
		x = __udivmod##mode##4(a < 0 ? -x : x, b < 0 ? -y : y, &y);   \
		*remainder = (int##bits##_t)(a < 0 ? -y : y);                 \
		return (int##bits##_t)((a < 0) != (b < 0) ? -x : x);          \
	}                                                                     \
                                                                              \
	HALVES(u, mode, uint##bits##_t)                                       \
	HALVES(, mode, int##bits##_t)

#define HALVES(sign, mode, type)                            \
	type __##sign##div##mode##3(type a, type b)         \
	{                                                   \
		return __##sign##divmod##mode##4(a, b, &b); \
	}                                                   \
                                                            \
	type __##sign##mod##mode##3(type a, type b)         \
	{                                                   \
		__##sign##divmod##mode##4(a, b, &b);        \
		return b;                                   \
	}                                                   \
                                                            \
	EXPORT(__##sign##divmod##mode##4);                  \
	EXPORT(__##sign##div##mode##3);                     \
	EXPORT(__##sign##mod##mode##3);

DIVISION(si, 32)
DIVISION(di, 64)

/* Thumb-1 multiplies only to 32 bits, so it takes 16 at a time. */
uint64_t
__muldi3(uint64_t a, uint64_t b)
{
	const uint32_t x = (uint32_t)a, y = (uint32_t)b;
	const uint32_t high = (uint32_t)(a >> 32) * y +
	    (uint32_t)(b >> 32) * x + (x >> 16) * (y >> 16);
	const uint32_t one = (x >> 16) * (y & 0xffff);
	const uint32_t other = (y >> 16) * (x & 0xffff);
	const uint32_t low = (x & 0xffff) * (y & 0xffff);

	return ((uint64_t)high << 32 | low) + (((uint64_t)one + other) << 16);
}

uint64_t
__ashldi3(uint64_t value, unsigned count)
{
	uint32_t high = (uint32_t)(value >> 32), low = (uint32_t)value;

	if (count >= 32)
		return (uint64_t)(low << (count - 32)) << 32;
	if (count == 0)
		return value;
	return (uint64_t)(high << count | low >> (32 - count)) << 32 |
	    low << count;
}

uint64_t
__lshrdi3(uint64_t value, unsigned count)
{
	uint32_t high = (uint32_t)(value >> 32), low = (uint32_t)value;

	if (count >= 32)
		return high >> (count - 32);
	if (count == 0)
		return value;
	return (uint64_t)(high >> count) << 32 | high << (32 - count) |
	    low >> count;
}

int64_t
__ashrdi3(int64_t value, unsigned count)
{
	const uint64_t sign = value < 0 ? ~0ULL : 0;

	return (int64_t)(__lshrdi3((uint64_t)value ^ sign, count) ^ sign);
}

int
__cmpdi2(int64_t a, int64_t b)
{
	return (a >= b) + (a > b);
}

int
__ucmpdi2(uint64_t a, uint64_t b)
{
	return (a >= b) + (a > b);
}

EXPORT(__muldi3);
EXPORT(__ashldi3);
EXPORT(__lshrdi3);
EXPORT(__ashrdi3);
EXPORT(__cmpdi2);
EXPORT(__ucmpdi2);
