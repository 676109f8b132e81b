/* Packing, as a list of its phases. */
#include "draft.h"

const char *const pack_relocs_names[PACK_KINDS] = { "crel", "rel-data",
	"rela" };

static void
measure(const struct draft *draft, struct pack_result *result)
{
	result->misleads_linker = draft->misleads_linker;
	for (uint32_t i = 1; i < draft->part_count; i++) {
		const struct part *part = &draft->parts[i];

		if (is_loaded_table(draft, part)) {
			result->reloc_count += part->reloc_count;
			result->size_before += draft->elf.sections[i].size;
			result->size_after += part->section.size;
		}
	}
}

static bool
rewrite(struct draft *draft, struct file *file)
{
	if (!check_module(draft) || !order_sections(draft) ||
	    !choose_encodings(draft))
		return false;
	order_symbols(draft);
	return write_names(draft) && write_tables(draft) &&
	    write_file(draft, file);
}

bool
pack(const struct file *module, const struct pack_options *options,
    struct pack_result *result)
{
	struct draft draft;
	bool packed;

	*result = (struct pack_result){ 0 };
	packed = draft_open(&draft, module, options) &&
	    rewrite(&draft, &result->file);
	if (packed)
		measure(&draft, result);
	draft_close(&draft);
	return packed;
}
