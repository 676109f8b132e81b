/*
 * The helpers that code with soft floats calls. The kernel passes floats as its
 * modules do, but is compiled for a CPU with an FPU, which does the work.
 */
#include "machine.h"

#define HELPER(result, name, formula, ...) \
	result name(__VA_ARGS__);          \
	EXPORT(name);                      \
	result name(__VA_ARGS__)           \
	{                                  \
		return (result)(formula);  \
	}

/* A comparison gives a sign. A NaN gives the one that makes it false. */
#define COMPARISON(name, type, unordered)                            \
	HELPER(long, name,                                           \
	    __builtin_isunordered(a, b) ? (unordered) :              \
					  ((a) > (b)) - ((a) < (b)), \
	    type a, type b)

#define HELPERS(mode, type)                                                 \
	HELPER(type, __add##mode##3, a + b, type a, type b)                 \
	HELPER(type, __sub##mode##3, a - b, type a, type b)                 \
	HELPER(type, __mul##mode##3, (a) * (b), type a, type b)             \
	HELPER(type, __div##mode##3, a / b, type a, type b)                 \
	HELPER(type, __neg##mode##2, -a, type a)                            \
	COMPARISON(__eq##mode##2, type, 1)                                  \
	COMPARISON(__ne##mode##2, type, 1)                                  \
	COMPARISON(__lt##mode##2, type, 1)                                  \
	COMPARISON(__le##mode##2, type, 1)                                  \
	COMPARISON(__gt##mode##2, type, -1)                                 \
	COMPARISON(__ge##mode##2, type, -1)                                 \
	HELPER(long, __unord##mode##2, __builtin_isunordered(a, b), type a, \
	    type b)                                                         \
	HELPER(int32_t, __fix##mode##si, a, type a)                         \
	HELPER(uint32_t, __fixuns##mode##si, a, type a)                     \
	HELPER(type, __floatsi##mode, a, int32_t a)                         \
	HELPER(type, __floatunsi##mode, a, uint32_t a)                      \
	HELPER(uint64_t, __fixuns##mode##di, whole_part(a), type a)         \
	HELPER(int64_t, __fix##mode##di,                                    \
	    a < 0 ? -whole_part(-a) : whole_part(a), type a)                \
	HELPER(type, __floatundi##mode, nearest_##type(a), uint64_t a)      \
	HELPER(type, __floatdi##mode,                                       \
	    a < 0 ? -nearest_##type(-(uint64_t)a) :                         \
		    nearest_##type((uint64_t)a),                            \
	    int64_t a)

/* A 32-bit FPU converts only 32 bits at a time. */
static uint64_t
whole_part(double value)
{
	uint32_t high = (uint32_t)(value * 0x1p-32);

	return (uint64_t)high << 32 | (uint32_t)(value - high * 0x1p32);
}

static double
nearest_double(uint64_t value)
{
	return (uint32_t)(value >> 32) * 0x1p32 + (uint32_t)value;
}

/* Bits that a double would round away are folded into one, to round once. */
static float
nearest_float(uint64_t value)
{
	if (value >> 53 != 0 && value % 2048 != 0)
		value = (value | 2048) & ~(uint64_t)2047;
	return (float)nearest_double(value);
}

HELPERS(sf, float)
HELPERS(df, double)
HELPER(double, __extendsfdf2, a, float a)
HELPER(float, __truncdfsf2, a, double a)
