/* A handler's table of relocation types, in the ABI's notation. */
#include "lib/cli.h"
#include "link.h"

static void
print_type(const struct reloc_type *t)
{
	printf("%u\t%s\t", t->number, t->name);
	if (t->size == 0) {
		puts("-\t-\t-");
		return;
	}
	printf("%s%s\t%s\t%s %u bits", t->operand, t->origin, t->field,
	    t->range, t->bits);
	if (t->shift != 0)
		printf(t->shift < 8 ? ", with a shift of %u" : ", from bit %u",
		    t->shift);
	if (t->align != 0)
		printf(", a multiple of %u", 1U << t->align);
	putchar('\n');
}

void
print_types(const struct target *target)
{
	for (const struct reloc_type *t = target->types; t->name != NULL; t++)
		print_type(t);
}

void
print_refused_types(const struct target *target)
{
	for (const struct refused_type *t = target->refused_types; t->name; t++)
		printf("%u\t%s\t%s\n", t->number, t->name,
		    target->refusal(t->number));
}
