/* A handler's table of relocation types, in the ABI's notation. */
#include <string.h>

#include "lib/cli.h"
#include "link.h"

struct phrase {
	const char *word, *meaning;
};

static const struct phrase operands[] = { { "S", "S + A" },
	{ "ST", "((S + A) | T)" }, { "GOT", "GOT + A" },
	{ "SLOT", "GOT(S) + A" }, { "SLOT_A", "GOT(S + A)" } };

static const struct phrase origins[] = { { "ZERO", "" }, { "GOT", " - GOT" },
	{ "GOT_PAGE", " - Page(GOT)" }, { "P", " - P" }, { "P_WORD", " - Pa" },
	{ "P_PAGE", " - Page(P)" }, { "P_END", " - (P + size)" } };

static const struct phrase ranges[] = { { "LOW", "low" },
	{ "SIGNED", "signed" }, { "UNSIGNED", "unsigned" },
	{ "EITHER", "signed or unsigned" }, { "MAGNITUDE", "a sign and" } };

static const char *
meaning(const struct phrase *phrase, const char *word)
{
	while (strcmp(phrase->word, word) != 0)
		phrase++;
	return phrase->meaning;
}

void
print_types(const struct target *target)
{
	for (const struct reloc_type *t = target->types; t->name != NULL; t++) {
		printf("%u\t%s\t", t->number, t->name);
		if (t->size == 0) {
			puts("-\t-\t-");
			continue;
		}
		printf("%s%s\t%s\t%s %u bits", meaning(operands, t->operand),
		    meaning(origins, t->origin), t->field,
		    meaning(ranges, t->range), t->bits);
		/* No field is shifted by less than a byte. */
		if (t->shift != 0)
			printf(t->shift < 8 ? " of group %u" : ", from bit %u",
			    t->shift);
		if (t->align != 0)
			printf(", a multiple of %u", 1U << t->align);
		putchar('\n');
	}
}
