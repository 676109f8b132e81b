/*
 * Labels that no relocation names. Where linkers relax, debugging information
 * leaves many behind, even once it is stripped: eight for each relocation in
 * Linux's modules. They are passed over, and the other symbols move down.
 */
#include "decode.h"

/* A port may ask for any section to be loaded. */
static bool
may_be_applied(const struct kld_input *input, const struct kld_section *table)
{
	return kld_holds_relocations(input, table) &&
	    table->info < input->section_count &&
	    ((input->sections[table->info].flags & SHF_ALLOC) ||
		input->context->port->extra_sections != NULL);
}

/* If so, reading the relocations twice costs less than it saves. */
static bool
has_more_symbols_than_relocations(const struct kld_input *input)
{
	size_t left = input->sections[input->symbol_table].size;

	for (uint32_t i = 1; i < input->section_count; i++) {
		const struct kld_section *table = &input->sections[i];

		if (may_be_applied(input, table) &&
		    __builtin_sub_overflow(left,
			(size_t)table->size * (table->type == SHT_CREL ? 4 : 1),
			&left))
			return false;
	}
	return left != 0;
}

KLD_INLINE void
mark_shown(struct kld_table_reader *table, uint32_t encoding)
{
	struct kld_decoder decoder = table->decoder;
	uint32_t *const marks = table->input->new_indices;
	const uint32_t count = table->input->file_symbol_count;

	while (kld_decode(&decoder, &table->columns, encoding)) {
		if (KLD_LIKELY(decoder.reloc.symbol < count))
			marks[decoder.reloc.symbol] = 1;
	}
	table->decoder = decoder;
}

static bool
mark_symbols_of(const struct kld_input *input, uint32_t index)
{
	struct kld_table_reader table;
	enum kld_progress progress;

	if (!kld_open_table(&table, input, index))
		return false;
	while ((progress = kld_refill_table(&table)) == KLD_MORE) {
		if (table.encoding == SHT_RELA)
			mark_shown(&table, SHT_RELA);
		else
			mark_shown(&table, table.encoding);
	}
	return progress == KLD_FINISHED;
}

KLD_STAGE bool
kld_mark_named_symbols(struct kld_input *input)
{
	input->file_symbol_count =
	    (uint32_t)(input->sections[input->symbol_table].size /
		sizeof(struct kld_symbol_record));
	if (input->long_indices != 0 || input->file_symbol_count == 0 ||
	    input->file_symbol_count >
		KLD_LIMIT(input->context, symbols, SYMBOLS) ||
	    !has_more_symbols_than_relocations(input))
		return true;
	input->new_indices = kld_alloc_zeros(input->context,
	    &input->reader->scratch, input->file_symbol_count,
	    sizeof(*input->new_indices));
	if (input->new_indices == NULL)
		return false;
	input->new_indices[0] = 1;
	for (uint32_t i = 1; i < input->section_count; i++) {
		if (may_be_applied(input, &input->sections[i]) &&
		    !mark_symbols_of(input, i))
			return false;
	}
	return true;
}
