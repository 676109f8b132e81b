/*
 * Marks: symbols that keep the names of sections, so that a kernel can still
 * find one and a map can show it. A section that the compiler named after a
 * function or a variable is marked only by its stem, such as .text, and shares
 * that mark with its neighbours. A set has one mark.
 */
#include <string.h>

#include "lib/cli.h"
#include "prelink.h"

struct label {
	const char *name;
	size_t length;
	bool is_stem;
};

struct name_set {
	struct kld_table table;
	struct kld_node *nodes;
};

static struct name_set
symbol_names(const struct survey *survey)
{
	struct name_set set = { .nodes = ecalloc(survey->symbol_count,
				    sizeof(*set.nodes)) };

	while (set.table.mask < survey->symbol_count)
		set.table.mask = 2 * set.table.mask + 1;
	set.table.buckets = ecalloc(set.table.mask + 1,
	    sizeof(struct kld_node *));
	for (size_t i = 1; i < survey->symbol_count; i++) {
		const char *name = survey->symbols[i].name;

		set.nodes[i] = (struct kld_node){ .name = name,
			.key = kld_hash(name) };
		if (*name != '\0')
			kld_table_add(&set.table, &set.nodes[i]);
	}
	return set;
}

/* A compiler may put a class or two, such as .unlikely, before the symbol. */
static bool
ends_with_symbol(const struct name_set *symbols, const char *rest)
{
	for (unsigned dots = 0; dots < 3 && rest != NULL; dots++) {
		rest++;
		if (kld_table_find(&symbols->table, kld_hash(rest), rest))
			return true;
		rest = strchr(rest, '.');
	}
	return false;
}

static struct label
label_of_one(const struct name_set *symbols,
    const struct survey_section *section)
{
	static const char *const stems[] = { ".text", ".rodata", ".data.rel.ro",
		".data", ".bss", ".srodata", ".sdata", ".sbss",
		".gcc_except_table" };
	const char *name = section->name;

	/* The storage of COMMON symbols has no name. */
	if (*name == '\0')
		return (struct label){ ".bss", strlen(".bss"), true };
	for (size_t i = 0; i < COUNT_OF(stems); i++) {
		size_t length = strlen(stems[i]);

		if (strncmp(name, stems[i], length) == 0 &&
		    name[length] == '.' &&
		    ((section->flags & SHF_MERGE) ||
			ends_with_symbol(symbols, name + length)))
			return (struct label){ name, length, true };
	}
	return (struct label){ name, strlen(name), false };
}

/*
 * ld joins .init_array.5 to .init_array, and .ARM.exidx.text.f to .ARM.exidx.
 */
static struct label
label_of_set(const struct survey_section *member)
{
	const char *name = member->name, *end = NULL;

	if (*name == '.' && kld_is_array(&member->chunk)) {
		end = strchr(name + 1, '.');
	} else if (*name == '.') {
		end = strstr(name + 1, ".text");
		if (end != NULL && end - name > 5 &&
		    (!strncmp(end - 5, ".init", 5) ||
			!strncmp(end - 5, ".exit", 5)))
			end -= 5;
	}
	return (struct label){ name, end ? (size_t)(end - name) : strlen(name),
		false };
}

static bool
continues(const struct survey_section *last, struct label last_label,
    const struct survey_section *next, struct label next_label)
{
	if (last->chunk.role != KLD_ALONE || next->chunk.role != KLD_ALONE)
		return last->chunk.leader == next->chunk.leader;
	return (last_label.is_stem || next_label.is_stem) &&
	    last_label.length == next_label.length &&
	    memcmp(last_label.name, next_label.name, next_label.length) == 0;
}

static void
mark_part(struct prelink *job, const struct name_set *symbols,
    const struct part *part)
{
	struct label last = { 0 };
	uint32_t mark = 0;

	for (const struct survey_section *s = part->first; s <= part->last;
	     s++) {
		struct home *home = &job->homes[s->index];
		struct label label = s->chunk.role == KLD_ALONE ?
		    label_of_one(symbols, s) :
		    label_of_set(s);

		if (mark == 0 || !continues(s - 1, last, s, label))
			mark = append_symbol(job,
			    (struct elf_symbol){ label.name, home->offset,
				.section = home->part, .info = STT_SECTION },
			    label.length);
		job->symbols[mark].size = home->offset + s->size -
		    job->symbols[mark].value;
		home->mark = mark;
		last = label;
	}
}

void
add_marks(struct prelink *job)
{
	struct name_set symbols = symbol_names(&job->survey);

	for (uint32_t i = 0; i < job->part_count; i++)
		mark_part(job, &symbols, &job->parts[i]);
	free(symbols.table.buckets);
	free(symbols.nodes);
}
