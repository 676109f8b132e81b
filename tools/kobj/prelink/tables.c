/*
 * The relocations that are left to the loader. A part's tables are sorted by
 * offset, and each holds one type, so that the loader need not guess at the
 * next. Those that may take room in a pool stay together, so that stubs and
 * slots lie as in a plain load. Entries that are applied already, for segments
 * that lie as planned, have tables of their own.
 */
#include <string.h>

#include "lib/cli.h"
#include "prelink.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static uint32_t
part_of_symbol(const struct prelink *job, uint32_t symbol)
{
	return job->homes[job->survey.symbols[symbol].symbol.section].part;
}

/* A rigid relocation is done with if its two ends lie in one part. */
bool
is_left_to_loader(const struct prelink *job, const struct survey_site *site)
{
	uint32_t other_end = site->subtrahend ?
	    part_of_symbol(job, site->subtrahend) :
	    job->homes[site->section].part;

	return site->state != SITE_RIGID ||
	    (site->symbol != 0 &&
		part_of_symbol(job, site->symbol) != other_end);
}

/*
 * In a plain load one would see what the other wrote, which no table can say.
 */
bool
check_overlaps(struct prelink *job)
{
	unsigned char **taken = ecalloc(job->survey.index_count,
	    sizeof(*taken));
	bool apart = true;

	for (size_t i = 0; apart && i < job->survey.site_count; i++) {
		const struct survey_site *site = &job->survey.sites[i];
		const struct survey_section *section =
		    job->homes[site->section].section;
		size_t size = target_type(job->elf->target, site->type)->size;
		unsigned char **bytes = &taken[site->section];

		if (*bytes == NULL)
			*bytes = ecalloc(section->size, 1);
		apart = memchr(*bytes + site->offset, 1, size) == NULL;
		memset(*bytes + site->offset, 1, size);
		if (!apart)
			kld_print(&reading_port,
			    "%s: %s+0x%lx: two relocations share a field, "
			    "so it cannot be prelinked; load it as it is\n",
			    job->elf->file.path, section->name,
			    (unsigned long)site->offset);
	}
	for (uint32_t i = 0; i < job->survey.index_count; i++)
		free(taken[i]);
	free(taken);
	return apart;
}

/*
 * A GOT slot needs the symbol's own address, as do some types, and no anchor.
 */
static struct entry
entry_for(struct prelink *job, const struct survey_site *site)
{
	const struct home *home = &job->homes[site->section];
	struct entry entry = { .part = home->part,
		.applied = site->state != SITE_KEPT };
	const struct reloc_type *type = target_type(job->elf->target,
	    site->type);
	uint64_t *columns = entry.columns, subtracted = 0;

	if (!site->needs_slot && !site->may_need_stub)
		entry.group = 1 + type->number;
	columns[KLD_COLUMN_STEP] = home->offset + site->offset;
	columns[KLD_COLUMN_TYPE] = site->type;
	columns[KLD_COLUMN_ADDEND] = site->addend;
	columns[KLD_COLUMN_SYMBOL] = symbol_for(job, site->symbol,
	    site->needs_slot || type->parts_addend,
	    &columns[KLD_COLUMN_ADDEND]);
	columns[KLD_COLUMN_SUBTRAHEND] = symbol_for(job, site->subtrahend,
	    false, &subtracted);
	columns[KLD_COLUMN_ADDEND] -= subtracted;
	if (job->elf->target->word_size == 4)
		columns[KLD_COLUMN_ADDEND] =
		    (uint64_t)(int32_t)columns[KLD_COLUMN_ADDEND];
	return entry;
}

/* Anchors are local, so all must exist before the first global symbol does. */
void
add_anchors(struct prelink *job)
{
	for (size_t i = 0; i < job->survey.site_count; i++) {
		if (is_left_to_loader(job, &job->survey.sites[i]))
			entry_for(job, &job->survey.sites[i]);
	}
}

/* A field of plain data holds the addend if it can, and else zero. */
static void
store_addend(const struct prelink *job, const struct survey_site *site,
    uint64_t *addend)
{
	const struct target *target = job->elf->target;
	unsigned char *field = job->homes[site->section].section->bytes +
	    site->offset;

	target->put_addend(site->type, field, (int64_t)*addend);
	if (target->get_addend(site->type, field) == (int64_t)*addend)
		*addend = 0;
	else
		target->put_addend(site->type, field, 0);
}

static int
by_table(const struct entry *a, const struct entry *b)
{
	if (a->part != b->part)
		return COMPARE(a->part, b->part);
	return a->applied != b->applied ? COMPARE(a->applied, b->applied) :
					  COMPARE(a->group, b->group);
}

static int
by_place(const void *one, const void *other)
{
	const struct entry *a = one, *b = other;

	return by_table(a, b) ?
	    by_table(a, b) :
	    COMPARE(a->columns[KLD_COLUMN_STEP], b->columns[KLD_COLUMN_STEP]);
}

static unsigned char
width_of(uint64_t number, bool is_signed)
{
	unsigned char width = 0;

	if (is_signed && number != 0)
		number = ((int64_t)number < 0 ? ~number : number) << 1 | 1;
	for (; number != 0; number >>= 8)
		width++;
	return width;
}

/* Turn offsets into steps and types into distances, and measure each column. */
static struct kld_prelink_table
fit_columns(struct entry *entries, size_t count)
{
	struct kld_prelink_table header = { .applied = entries->applied,
		.widths[KLD_COLUMN_STEP] = 1 };
	uint64_t first_type = UINT64_MAX;

	for (size_t i = 0; i < count; i++) {
		if (entries[i].columns[KLD_COLUMN_TYPE] < first_type)
			first_type = entries[i].columns[KLD_COLUMN_TYPE];
	}
	for (size_t i = count; i-- > 0;) {
		uint64_t *columns = entries[i].columns;

		if (i != 0)
			columns[KLD_COLUMN_STEP] -=
			    entries[i - 1].columns[KLD_COLUMN_STEP];
		columns[KLD_COLUMN_TYPE] -= first_type;
		for (unsigned c = 0; c < KLD_COLUMNS; c++) {
			unsigned char width = width_of(columns[c],
			    c == KLD_COLUMN_ADDEND);

			if (width > header.widths[c])
				header.widths[c] = width;
		}
	}
	put_little(header.section, sizeof(header.section), entries->part);
	put_little(header.first_type, sizeof(header.first_type), first_type);
	return header;
}

static void
write_table(struct bytes *tables, struct entry *entries, size_t count)
{
	struct kld_prelink_table header = fit_columns(entries, count);
	size_t each = 0, at;

	for (unsigned c = 0; c < KLD_COLUMNS; c++)
		each += header.widths[c];
	put_little(header.size, sizeof(header.size), count * each);
	append(tables, &header, sizeof(header));
	at = append(tables, NULL, count * each);
	for (size_t i = 0; i < count; i++) {
		for (unsigned c = 0; c < KLD_COLUMNS; at += header.widths[c++])
			put_little(tables->start + at, header.widths[c],
			    entries[i].columns[c]);
	}
}

void
write_entries(struct prelink *job)
{
	struct entry *entries = job->entries = ecalloc(job->survey.site_count,
	    sizeof(*entries));
	size_t count = 0;

	for (size_t i = 0; i < job->survey.site_count; i++) {
		const struct survey_site *site = &job->survey.sites[i];

		if (!is_left_to_loader(job, site))
			continue;
		entries[count] = entry_for(job, site);
		if (site->state == SITE_KEPT &&
		    target_type(job->elf->target, site->type)->is_data)
			store_addend(job, site,
			    &entries[count].columns[KLD_COLUMN_ADDEND]);
		job->entry_count += site->state == SITE_KEPT;
		count++;
	}
	qsort(entries, count, sizeof(*entries), by_place);
	for (size_t start = 0, end; start < count; start = end) {
		for (end = start; end < count &&
		     by_table(&entries[start], &entries[end]) == 0;)
			end++;
		write_table(&job->tables, entries + start, end - start);
	}
}
