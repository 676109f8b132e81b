/* The EABI's names for the compiler's helpers. */
#include <sys/systm.h>

#include "bare/arithmetic.h"
#include "machine.h"

#define EXPORT_EABI(name, function) \
	EXPORT_AS(__aeabi_##name, function, KLD_FUNCTION)
#define EXPORT_ALIGNED(name, function)  \
	EXPORT_EABI(name, function);    \
	EXPORT_EABI(name##4, function); \
	EXPORT_EABI(name##8, function)
#define EXPORT_ASSEMBLY(name) \
	void name(void);      \
	EXPORT(name)

static int
compare(int64_t a, int64_t b)
{
	return __cmpdi2(a, b) - 1;
}

static int
compare_unsigned(uint64_t a, uint64_t b)
{
	return __ucmpdi2(a, b) - 1;
}

static void
fill(void *memory, size_t size, int value)
{
	memset(memory, value, size);
}

static void
clear(void *memory, size_t size)
{
	memset(memory, 0, size);
}

/* Unwind tables name these, though nothing here unwinds. */
static void
unwind(void)
{
	panic("this kernel has no exceptions");
}

EXPORT_EABI(uidiv, __udivsi3);
EXPORT_EABI(idiv, __divsi3);
EXPORT_EABI(lmul, __muldi3);
EXPORT_EABI(llsl, __ashldi3);
EXPORT_EABI(llsr, __lshrdi3);
EXPORT_EABI(lasr, __ashrdi3);
EXPORT_EABI(lcmp, compare);
EXPORT_EABI(ulcmp, compare_unsigned);
EXPORT_ALIGNED(memcpy, memcpy);
EXPORT_ALIGNED(memmove, memmove);
EXPORT_ALIGNED(memset, fill);
EXPORT_ALIGNED(memclr, clear);
EXPORT_EABI(unwind_cpp_pr0, unwind);
EXPORT_EABI(unwind_cpp_pr1, unwind);
EXPORT_EABI(unwind_cpp_pr2, unwind);

EXPORT_ASSEMBLY(__aeabi_uidivmod);
EXPORT_ASSEMBLY(__aeabi_idivmod);
EXPORT_ASSEMBLY(__aeabi_uldivmod);
EXPORT_ASSEMBLY(__aeabi_ldivmod);
EXPORT_ASSEMBLY(__gnu_thumb1_case_uqi);
EXPORT_ASSEMBLY(__gnu_thumb1_case_sqi);
EXPORT_ASSEMBLY(__gnu_thumb1_case_uhi);
EXPORT_ASSEMBLY(__gnu_thumb1_case_shi);
EXPORT_ASSEMBLY(__gnu_thumb1_case_si);
