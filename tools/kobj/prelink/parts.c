/*
 * Joining sections into parts. Placed one after another, the parts put every
 * section where a plain load would.
 */
#include "lib/cli.h"
#include "prelink.h"

uint32_t
part_size(const struct part *part)
{
	return part->last->offset + part->last->size - part->first->offset;
}

/* Text that a branch cannot cross needs islands, which lie between parts. */
static uint64_t
most_text_in_a_part(const struct survey *survey)
{
	const struct kld_prelink_header *header = &survey->header;
	uint64_t text_size = 0;

	for (size_t i = sizeof(header->planned[KLD_RODATA]); i-- > 0;)
		text_size = text_size << 8 | header->planned[KLD_RODATA][i];
	return text_size < survey->reach ? UINT64_MAX : survey->reach / 2;
}

/*
 * The loader must know an array by its part, and bss has no bytes in the file.
 * Arrays that run backwards stay apart, or their priorities would do so too.
 */
static bool
is_alike(const struct survey_section *a, const struct survey_section *b)
{
	if (a->chunk.segment != b->chunk.segment ||
	    a->chunk.symbol_flags != b->chunk.symbol_flags ||
	    (a->bytes == NULL) != (b->bytes == NULL))
		return false;
	if (!kld_is_array(&a->chunk) && !kld_is_array(&b->chunk))
		return true;
	return a->chunk.role == b->chunk.role &&
	    !((a->chunk.traits | b->chunk.traits) & KLD_REVERSED);
}

/* An island shifts a part by a multiple of the part's own alignment only. */
static bool
can_join(const struct part *part, const struct survey_section *section,
    uint64_t most_text)
{
	if (!is_alike(part->last, section))
		return false;
	if (!kld_is_text(section->chunk.segment))
		return true;
	return (part->first->offset == 0 || section->align <= part->align) &&
	    section->offset + section->size - part->first->offset <= most_text;
}

/* A segment's first part carries the alignment of the whole segment. */
void
form_parts(struct prelink *job)
{
	const struct survey *survey = &job->survey;
	const uint64_t most_text = most_text_in_a_part(survey);
	struct part *part = NULL, *foremost = NULL;

	job->parts = ecalloc(survey->section_count, sizeof(*job->parts));
	job->homes = ecalloc(survey->index_count, sizeof(*job->homes));
	for (size_t i = 0; i < survey->section_count; i++) {
		const struct survey_section *section = &survey->sections[i];

		if (part == NULL || !can_join(part, section, most_text)) {
			part = &job->parts[job->part_count++];
			*part = (struct part){ section,
				.align = section->align };
		}
		if (foremost == NULL ||
		    foremost->first->chunk.segment != section->chunk.segment)
			foremost = part;
		if (section->align > foremost->align)
			foremost->align = section->align;
		if (part->first->offset == 0 && section->align > part->align)
			part->align = section->align;
		part->last = section;
		job->homes[section->index] = (struct home){ section,
			job->part_count, section->offset - part->first->offset,
			0 };
	}
}
