/* Prelinking, as a list of its steps. */
#include "lib/cli.h"
#include "prelink.h"

static bool
rewrite(struct prelink *job, struct file *file)
{
	form_parts(job);
	if (!check_overlaps(job))
		return false;
	job->new_symbols = ecalloc(job->survey.symbol_count,
	    sizeof(*job->new_symbols));
	append(&job->names, NULL, 1);
	append_symbol(job, (struct elf_symbol){ 0 }, 0);
	add_anchors(job);
	add_locals(job);
	add_marks(job);
	add_globals(job);
	write_entries(job);
	return job->elf->target->finish_survey(&job->survey) &&
	    write_prelinked_file(job, file);
}

bool
prelink(const struct elf *elf, const struct kld_order_text *order,
    bool keeps_symbols, struct prelink_result *result)
{
	struct prelink job = { .elf = elf, .keeps_symbols = keeps_symbols };
	bool done = elf->target->open_survey(&job.survey, elf, order) &&
	    rewrite(&job, &result->file);

	result->reloc_count = job.survey.site_count;
	result->left_count = job.entry_count;
	elf->target->close_survey(&job.survey);
	free(job.parts);
	free(job.homes);
	free(job.symbols);
	free(job.new_symbols);
	free(job.names.start);
	free(job.entries);
	free(job.tables.start);
	return done;
}
