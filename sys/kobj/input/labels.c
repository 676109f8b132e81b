/*
 * Labels that no relocation names. Where linkers relax, debugging information
 * leaves many behind, even once it is stripped: eight for each relocation in
 * Linux's modules. They are passed over, and the other symbols move down.
 */
#include "decode.h"

#define FIRST_ROOM (4 * KLD_RENUMBERED_BLOCK)

static bool
may_be_applied(const struct kld_input *input, const struct kld_section *table)
{
	return kld_holds_relocations(input, table) &&
	    table->info < input->section_count &&
	    ((input->sections[table->info].flags & SHF_ALLOC) ||
		kld_is_extra(input, input->context->port->extra_sections,
		    &input->sections[table->info]));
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
	unsigned char *const marks = table->input->renumbering.steps;
	const uint32_t count = table->input->renumbering.count;

	while (kld_decode(&decoder, &table->columns, encoding)) {
		if (KLD_LIKELY(decoder.reloc.symbol < count))
			marks[decoder.reloc.symbol] = 1;
	}
	table->decoder = decoder;
}

static bool
mark_symbols_of(const struct kld_input *input, uint32_t index)
{
	struct kld_table_reader table = { 0 };
	enum kld_progress progress;

	if (!kld_open_table(&table, input, &input->sections[index]))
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
	const uint32_t count = input->sections[input->symbol_table].size /
	    sizeof(struct kld_symbol_record);
	const uint32_t blocks = count / KLD_RENUMBERED_BLOCK + 1;
	uint32_t *bases;

	if (input->long_indices != 0 || count == 0 ||
	    count > KLD_LIMIT(input->context, symbols, SYMBOLS) ||
	    !has_more_symbols_than_relocations(input))
		return true;
	bases = kld_alloc_zeros(input->context, &input->reader->scratch, 1,
	    blocks * sizeof(*bases) + count);
	if (bases == NULL)
		return false;
	input->renumbering =
	    (struct kld_renumbering){ (unsigned char *)(bases + blocks), bases,
		    count, count < FIRST_ROOM ? count : FIRST_ROOM };
	input->renumbering.steps[0] = 1;
	for (uint32_t i = 1; i < input->section_count; i++) {
		if (may_be_applied(input, &input->sections[i]) &&
		    !mark_symbols_of(input, i))
			return false;
	}
	return true;
}

/* How many symbols will be kept is not known, so their room doubles. */
KLD_NOINLINE bool
double_room(struct kld_input *input)
{
	const struct kld_symbol *old = input->symbols.all;
	struct kld_symbol *all = kld_alloc(input->context, input->kept,
	    input->renumbering.room *= 2, sizeof(*all));

	if (all == NULL)
		return false;
	input->symbols.all = __builtin_memcpy(all, old,
	    input->symbols.count * sizeof(*all));
	kld_give_back(input->context, input->kept, old);
	return true;
}

KLD_INLINE bool
is_idle_label(const struct kld_symbol_record *record, unsigned char mark,
    const char *names, uint32_t names_size)
{
	uint32_t name;

	if (!KLD_LIKELY((mark | record->info) == 0))
		return false;
	name = KLD_GET32(record->name);
	return KLD_LIKELY(name < names_size) &&
	    KLD_LIKELY(kld_is_label(names + name));
}

/* Give the next record that is no idle label, or else the count. */
KLD_INLINE size_t
skip_idle_labels(const struct kld_input *input,
    const struct kld_symbol_record *records, const unsigned char *marks,
    size_t index, size_t count)
{
	const char *const names = input->symbols.names;
	const uint32_t names_size = input->symbol_names_size;

	KLD_UNROLL
	for (; index < count; index++) {
		if (!is_idle_label(&records[index], marks[index], names,
			names_size))
			break;
	}
	return index;
}

/* The records lie within one block. Each mark gives way to a step. */
KLD_HOT bool
add_block(struct kld_input *input, const struct kld_symbol_record *records,
    size_t count, unsigned char *steps, uint32_t base)
{
	for (size_t end = 0, start; (start = skip_idle_labels(input, records,
					 steps, end, count)) < count;) {
		uint32_t step = input->symbols.count - base;

		end = start;
		do
			steps[end] = (unsigned char)++step;
		while (++end < count &&
		    !is_idle_label(&records[end], steps[end],
			input->symbols.names, input->symbol_names_size));
		if (!kld_add_symbols(input, records + start, end - start))
			return false;
	}
	return true;
}

KLD_STAGE bool
kld_add_wanted_symbols(struct kld_input *input,
    const struct kld_symbol_record *records, size_t count, size_t index)
{
	struct kld_renumbering *renumbering = &input->renumbering;

	for (size_t part; count != 0; count -= part) {
		uint32_t *base =
		    &renumbering->bases[index / KLD_RENUMBERED_BLOCK];

		part = KLD_RENUMBERED_BLOCK - index % KLD_RENUMBERED_BLOCK;
		if (part == KLD_RENUMBERED_BLOCK)
			*base = input->symbols.count;
		if (part > count)
			part = count;
		if ((input->symbols.count + part > renumbering->room &&
			!double_room(input)) ||
		    !add_block(input, records, part, renumbering->steps + index,
			*base))
			return false;
		records += part;
		index += part;
	}
	return true;
}
