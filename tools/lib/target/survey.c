/* Making a survey: the loader's own layout, symbols and relocations. */
#include <string.h>

#include "unit.h"

/* Any address serves that is a multiple of every alignment. */
#define SURVEY_BASE KLD_CEILING

#define PUT_LITTLE(field, value) KLD_STORE(32, field, value, false)

/* With this hook a definition that can yield stays pending. */
static bool
depends_on_none(void *cookie KLD_UNUSED, struct kld_object *user KLD_UNUSED,
    struct kld_object *provider KLD_UNUSED)
{
	return false;
}

static void
describe_sections(struct survey *survey)
{
	const struct kld_plan *plan = &survey->load->plan;
	const struct kld_image *image = &survey->load->linker.image;

	survey->index_count = kld_all_sections(plan->input);
	survey->sections = ecalloc(plan->loaded_count,
	    sizeof(*survey->sections));
	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++) {
		for (uint32_t i = 0; i < plan->loaded_count; i++) {
			uint32_t index = kld_nth(plan, i);
			const struct kld_section *section =
			    &plan->input->sections[index];
			const struct kld_chunk *chunk = &plan->chunks[index];

			if (chunk->segment != segment)
				continue;
			survey->sections[survey->section_count++] =
			    (struct survey_section){
				    kld_section_name(plan->input, index),
				    section->type == SHT_NOBITS ?
					NULL :
					kld_chunk_bytes(image, chunk),
				    index,
				    (uint32_t)(chunk->address -
					image->mapping->pages[segment].address),
				    chunk->size, kld_alignment(section, chunk),
				    section->flags, *chunk
			    };
		}
	}
}

/* Whether some kernel that takes the module must tell its code from data. */
static bool
needs_mapping(const struct kld_input *input KLD_UNUSED)
{
	return cpu_needs_code_reversed(~0U) ||
	    (cpu_must_vet(&input->abi, 0) &&
		cpu_check_abi(&input->abi, 0) == NULL);
}

static void
describe_symbol(struct survey *survey, uint32_t index, bool keeps_mapping)
{
	const struct kld_plan *plan = &survey->load->plan;
	struct kld_bindings *bindings = survey->load->linker.bindings;
	struct survey_symbol *result = &survey->symbols[index];
	struct kld_symbol *symbol = &result->symbol;
	struct kld_spot spot;

	result->name = kld_symbol_name(&bindings->symbols, index);
	*symbol = bindings->symbols.all[index];
	symbol->flags |= bindings->flags[index] & KLD_NOT_LOADED;
	if ((bindings->flags[index] & KLD_PROVIDED) &&
	    kld_provide(bindings, plan, result->name, &spot) &&
	    spot.section != plan->input->section_count + KLD_GOT_SECTION)
		*symbol = (struct kld_symbol){ .value = spot.offset,
			.section = spot.section };
	if (symbol->flags & (KLD_UNDEFINED | KLD_SOUGHT))
		result->binding = SURVEY_OPEN;
	else
		result->binding = symbol->section ? SURVEY_OWN :
						    SURVEY_ABSOLUTE;
	result->is_mapping = keeps_mapping &&
	    ELF_ST_BIND(symbol->info) == STB_LOCAL &&
	    kld_is_text(plan->chunks[symbol->section].segment) &&
	    cpu_mapped_unit(result->name) != 0;
}

static bool
add_site(struct survey *survey, const struct kld_span *span,
    const struct kld_reloc *reloc, enum kld_addend_source addends)
{
	struct kld_linker *linker = &survey->load->linker;
	size_t count = survey->site_count;
	struct kld_site site;

	if (!kld_check_site(linker, span, reloc, addends, &site))
		return false;
	if (site.howto->size == 0)
		return true;
	if (!kld_check_loaded(linker, &site) ||
	    !kld_review(linker, span, &site))
		return false;
	if (linker->bindings->flags[site.symbol] & KLD_IN_INIT)
		kld_note_init_use(linker, &site);
	/* The array doubles whenever its count is a power of two. */
	if ((count & (count - 1)) == 0)
		survey->sites = ereallocarray(survey->sites, 2 * count + 1,
		    sizeof(*survey->sites));
	survey->sites[survey->site_count++] =
	    (struct survey_site){ (uint64_t)(kld_signed_t)site.addend,
		    site.section, site.offset, site.symbol,
		    CPU_COMBINES ? reloc->subtrahend : 0, site.type, SITE_KEPT,
		    kld_needs_slot(site.howto), false };
	return true;
}

static bool
add_table(struct survey *survey, struct kld_table_reader *table)
{
	struct kld_linker *linker = &survey->load->linker;
	const struct kld_span span = kld_span_of(&linker->image, table->target);
	enum kld_progress progress;
	struct kld_batch batch;

	if (CPU_COMBINES) {
		if (!kld_combine(linker, table, linker->image.scratch, &batch))
			return false;
		for (size_t i = 0; i < batch.count; i++) {
			if (!add_site(survey, &span, &batch.relocs[i],
				KLD_IN_ENTRY))
				return false;
		}
		return true;
	}
	while ((progress = kld_next_reloc(table)) == KLD_MORE) {
		if (!add_site(survey, &span, &table->decoder.reloc,
			table->decoder.addends))
			return false;
	}
	return progress == KLD_FINISHED;
}

/* All addends are read before any field is written. */
static bool
list_sites(struct survey *survey)
{
	const struct kld_input *input = &survey->load->input;
	struct kld_table_reader table;

	for (uint32_t i = 1; i < input->section_count; i++) {
		const struct kld_section *section = &input->sections[i];

		if (kld_holds_relocations(input, section) &&
		    (!kld_check_target(input, section) ||
			(kld_is_loaded(
			     &survey->load->plan.chunks[section->info]) &&
			    (!kld_open_table(&table, input, section) ||
				!add_table(survey, &table)))))
			return false;
	}
	return true;
}

struct slot_key {
	uint64_t symbol, addend;
};

static int
compare_slot_keys(const void *one, const void *other)
{
	return memcmp(one, other, sizeof(struct slot_key));
}

/* A GOT with no room would be found wanting, and the load would start again. */
static uint32_t
count_got_bytes(const struct survey *survey)
{
	struct slot_key *keys = ecalloc(survey->site_count, sizeof(*keys));
	uint32_t size = 0;
	size_t count = 0;

	for (size_t i = 0; i < survey->site_count; i++) {
		const struct survey_site *site = &survey->sites[i];

		if (!site->needs_slot)
			continue;
		if (kld_howto(site->type)->operand == KLD_OPERAND_SLOT_A)
			keys[count].addend = site->addend;
		keys[count++].symbol = site->symbol;
	}
	qsort(keys, count, sizeof(*keys), compare_slot_keys);
	for (size_t i = 0; i < count; i++) {
		if (i == 0 || compare_slot_keys(&keys[i - 1], &keys[i]) != 0)
			size += KLD_WORD;
	}
	free(keys);
	return size;
}

static void
fill_header(struct survey *survey)
{
	const struct kld_load *load = survey->load;
	const struct kld_memory *pages = load->object->mapping.pages;
	struct kld_prelink_header *header = &survey->header;

	PUT_LITTLE(header->version, KLD_PRELINK_VERSION);
	PUT_LITTLE(header->stub_room, load->plan.rooms[KLD_STUB_POOL].size);
	PUT_LITTLE(header->got_room, load->plan.rooms[KLD_GOT_POOL].size);
	PUT_LITTLE(header->init_use, load->linker.init_use);
	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++)
		PUT_LITTLE(header->planned[segment],
		    pages[segment].address - pages[KLD_TEXT].address);
	survey->attributes = load->input.abi.attributes;
}

/*
 * Each .init segment is put at the end of its lasting twin, aligned as a whole.
 * A port that does not free .init then needs no pages for it, and one that does
 * can still move it away.
 */
static void
join_init_segments(struct kld_plan *plan)
{
	struct kld_section *sections = plan->input->sections;
	uint32_t first[KLD_SEGMENTS] = { 0 };

	for (uint32_t i = 0; i < plan->loaded_count; i++) {
		uint32_t index = plan->sequence[i].index;
		struct kld_chunk *chunk = &plan->chunks[index];
		uint32_t *foremost = &first[chunk->segment];

		if (!(plan->sequence[i].key = kld_is_init(chunk->segment)))
			continue;
		if (*foremost == 0)
			*foremost = index;
		if (sections[index].align > sections[*foremost].align)
			sections[*foremost].align = sections[index].align;
		chunk->segment = (unsigned char)kld_lasting_twin(
		    chunk->segment);
	}
	kld_sort(plan->sequence, plan->loaded_count);
}

static bool
fill_image(struct survey *survey)
{
	kld_begin_image(survey->load);
	return kld_fill_image(survey->load);
}

static bool
lay_out(struct survey *survey)
{
	struct kld_load *load = survey->load;
	struct kld_bindings *bindings = &load->object->details->bindings;
	const bool keeps_mapping = needs_mapping(&load->input);

	join_init_segments(&load->plan);
	if (!fill_image(survey) || !list_sites(survey))
		return false;
	if (KLD_CUTS_PADDING && kld_make_cuts(&load->padding, &load->plan)) {
		kld_unmap(&survey->host.port, &load->object->mapping);
		survey->site_count = 0;
		if (!fill_image(survey) || !list_sites(survey))
			return false;
	}
	survey->symbol_count = bindings->symbols.count;
	survey->symbols = ecalloc(survey->symbol_count,
	    sizeof(*survey->symbols));
	for (uint32_t i = 0; i < survey->symbol_count; i++)
		describe_symbol(survey, i, keeps_mapping);
	load->plan.rooms[KLD_GOT_POOL].size = count_got_bytes(survey);
	if (load->plan.rooms[KLD_GOT_POOL].size >
	    load->linker.image.pools[KLD_GOT_POOL].room) {
		enum kld_init_use init_use = load->linker.init_use;

		kld_unmap(&survey->host.port, &load->object->mapping);
		if (!fill_image(survey))
			return false;
		load->linker.init_use = init_use;
	}
	return true;
}

/* Joining the sections would hide that some have lost their mapping symbols. */
static bool
check_mapping_symbols(const struct kld_load *load)
{
	for (int turn = 0; cpu_needs_code_reversed(~0U) && turn < 2; turn++) {
		if (!kld_reverse_code(&load->linker.image,
			&load->input.symbols))
			return false;
	}
	return true;
}

KLD_STAGE bool
open_survey(struct survey *survey, const struct elf *elf,
    const struct kld_order_text *order)
{
	struct kld_port *port = &survey->host.port;

	*survey = (struct survey){ .reach = UINT64_MAX };
	host_port_init(&survey->host);
	survey->host.base = SURVEY_BASE;
	port->page_size = KLD_PRELINK_PAGE;
	port->depends = depends_on_none;
	port->features = elf->features;
	survey->load = open_plan(port, elf, order, KLD_SPLIT_INIT);
	if (survey->load == NULL || !lay_out(survey) ||
	    !check_mapping_symbols(survey->load))
		return false;
	describe_sections(survey);
	fill_header(survey);
	for (size_t i = 0; i < survey->site_count; i++) {
		if (!fold_site(survey, &survey->sites[i]))
			return false;
	}
	return true;
}

/*
 * The file keeps its flags, so its code goes back to the order that they name.
 */
KLD_STAGE bool
finish_survey(struct survey *survey)
{
	return !cpu_file_has_code_reversed(survey->load->input.abi.flags) ||
	    kld_reverse_code(&survey->load->linker.image,
		&survey->load->input.symbols);
}

KLD_STAGE void
close_survey(struct survey *survey)
{
	if (survey->load != NULL)
		close_load(survey->load);
	host_port_fini(&survey->host);
	free(survey->sections);
	free(survey->symbols);
	free(survey->sites);
}
