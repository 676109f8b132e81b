/* A module with what compilers make of C: calls, tables, sets, constructors. */
int far_call(int), near_call(int);
int absent(int) __attribute__((weak));
int entry(int);

extern int (*const __start_handlers[])(int);
extern int (*const __stop_handlers[])(int);

int counter, limit = 7;
static const char *const words[] = { "one", "two", "three" };

static int
twice(int number)
{
	return far_call(number) + far_call(words[number % 2][0]);
}

static int (*const handler)(int)
    __attribute__((used, section("handlers"))) = twice;

__attribute__((constructor)) static void
start(void)
{
	counter = near_call(limit);
}

int
entry(int number)
{
	for (int (*const *next)(int) = __start_handlers;
	     next != __stop_handlers; next++)
		number += (*next)(number);
	return absent ? absent(number) : near_call(number + counter);
}
