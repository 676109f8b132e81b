/* Arithmetic for which a compiler with soft floats calls helpers. */
#include <stdint.h>

long check_floats(void);

#define CHECK(condition)  \
	if (!(condition)) \
	return __LINE__

#define CHECKS(type)                                                           \
	do {                                                                   \
		volatile type a = 7.5F, b = -2, nan = __builtin_nanf("");      \
		volatile int32_t small = -3;                                   \
		volatile int64_t large = -0x30000000000;                       \
                                                                               \
		CHECK(a + b == 5.5F && a - b == 9.5F);                         \
		CHECK((a) * (b) == -15 && a / b == -3.75F);                    \
		CHECK(b<a && b <= a && a> b &&a >= b && a != b);               \
		CHECK(!(nan < a) && !(nan <= a) && !(nan > a) && !(nan >= a)); \
		CHECK(nan != a && __builtin_isunordered(nan, a));              \
		CHECK((int32_t)(a / b) == -3 && (uint32_t)a == 7);             \
		CHECK((type)small == -3 && (type)(uint32_t)-small == 3);       \
		CHECK((int64_t)((type)large * a) == -0x168000000000);          \
		CHECK(                                                         \
		    (uint64_t)((type)(uint64_t)-large / 2) == 0x18000000000);  \
	} while (0)

/* This gives 0, or the line of what failed. */
long
check_floats(void)
{
	/* Rounded first to a double, this would fall on a tie and go down. */
	volatile uint64_t past_a_tie = 0x8000008000000001;
	volatile float third = 1.0F / 3;
	volatile double wide = third;

	CHECKS(float);
	CHECKS(double);
	CHECK((float)past_a_tie == 0x1.000002p63F);
	CHECK((float)wide == third && wide != 1.0 / 3);
	return 0;
}
