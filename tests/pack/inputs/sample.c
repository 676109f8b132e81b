/* Calls near and far, addends of both signs, and COMMON storage. */
int near_call(int), far_call(int), other_far_call(int);
int first(int), second(int);

extern int table[];
char common_one;
long common_two[3];
static int counts[3000];

int *const pointers[] = { &counts[7], table + 3, table - 2, &counts[2999] };
int (*functions[])(int) = { second, near_call, first };

__attribute__((noinline)) int
first(int x)
{
	counts[2500] += other_far_call(x);
	return far_call(x) + counts[x] + table[9] + (int)common_two[2];
}

int
second(int x)
{
	return near_call(first(x) + common_one + "text"[x]);
}
