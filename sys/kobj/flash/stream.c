/*
 * Reading and relocating a prelinked module through a window that slides over
 * each part. A part's tables are sorted by offset, so each is read once.
 */
#include "install.h"

/* A handler looks at most so far from the start of a field. */
#define BEHIND 8U
#define AHEAD  24U
#define WINDOW 128U

#define NOT_PRELINKED (-1)

static int
read_quietly(const struct kld_source *source, void *buffer, size_t size,
    kld_addr_t offset)
{
	if (offset > source->size || size > source->size - offset)
		return NOT_PRELINKED;
	if (source->memory == NULL)
		return source->read(source->cookie, buffer, size, offset);
	__builtin_memcpy(buffer, (const char *)source->memory + offset, size);
	return 0;
}

/* The header says how much of the file to keep, so it comes before all else. */
static int
find_prelink_header(const struct kld_source *source,
    struct kld_prelink_header *header)
{
	struct kld_header_record file;
	struct kld_section_record section;
	int error = read_quietly(source, &file, sizeof(file), 0);

	for (size_t i = 1; error == 0 && i < KLD_GET(file.shnum); i++) {
		error = read_quietly(source, &section, sizeof(section),
		    KLD_GET(file.shoff) + i * sizeof(section));
		if (error == 0 && KLD_GET(section.type) == SHT_KOBJ_PRELINK)
			return read_quietly(source, header, sizeof(*header),
			    KLD_GET(section.offset));
	}
	return error != 0 ? error : NOT_PRELINKED;
}

/* A file that cannot be read is kld_install()'s to report. */
KLD_PER_TARGET bool
kld_can_install(const struct kld_source *source)
{
	struct kld_prelink_header header;

	return KLD_CONFIG_FLASH &&
	    find_prelink_header(source, &header) != NOT_PRELINKED;
}

static bool
refuse_plain(struct kld_context *context)
{
	return KLD_FAIL(context, KLD_CAUSE_NOT_A_MODULE, NULL,
	    "only a whole module for " CPU_NAME
	    " from kobj pack --prelink can go in flash");
}

/* The other exports, and their names, stay in the file. */
static bool
keep_only_bound_symbols(struct kld_input *input)
{
	struct kld_prelink_header header;
	int error = find_prelink_header(&input->reader->source, &header);

	if (error == NOT_PRELINKED)
		return refuse_plain(input->context);
	if (error != 0)
		return KLD_HOOK_FAILED(input->context, error, KLD_CAUSE_READ,
		    NULL, "cannot read the file (error %u)", (unsigned)error);
	input->most_symbols = KLD_LITTLE(header.bound_count);
	input->most_names = KLD_LITTLE(header.bound_names_size);
	return true;
}

static bool
find_tables(struct kld_stream *stream)
{
	const struct kld_input *input = &stream->load.input;
	size_t end = input->sections[input->prelink].size - KLD_PRELINK_PADDING;
	struct kld_table_reader table;

	stream->tables = kld_alloc_zeros(input->context,
	    &input->reader->scratch, kld_all_sections(input),
	    sizeof(*stream->tables));
	if (stream->tables == NULL)
		return false;
	for (size_t offset = KLD_PRELINK_FIRST_TABLE; offset != end;) {
		const uint32_t start = (uint32_t)offset;
		uint32_t *pair;

		if (!kld_open_prelinked_table(&table, input, &offset))
			return false;
		pair = stream->tables[table.target];
		if (pair[1] != 0 ||
		    input->sections[table.target].type == SHT_NOBITS ||
		    input->sections[table.target].size == 0)
			return KLD_MALFORMED(input->context,
			    "%s has too many tables of relocations",
			    kld_section_name(input, table.target));
		pair[pair[0] != 0] = start;
	}
	return true;
}

KLD_STAGE bool
kld_open_stream(struct kld_stream *stream, const struct kld_request *request)
{
	struct kld_load *load = &stream->load;

	/* A larger window would grow with the file. */
	load->reader.window = load->reader.small_window;
	load->reader.window_size = sizeof(load->reader.small_window) -
	    KLD_PRELINK_PADDING;
	if (request->order != NULL)
		return KLD_FAIL(load->input.context, KLD_CAUSE_REQUEST, NULL,
		    "it is prelinked, so its order is fixed; "
		    "give the order to kobj pack --prelink");
	if (!keep_only_bound_symbols(&load->input) ||
	    !kld_make_plan(load, request))
		return false;
	if (!kld_is_prelinked(&load->input))
		return refuse_plain(load->input.context);
	return find_tables(stream) &&
	    kld_bind_own(&load->object->details->bindings, &load->plan) &&
	    kld_bind_kernel(&load->object->details->bindings, &load->plan);
}

/* A table, whose decoder holds the next entry unless it is done. */
struct cursor {
	struct kld_table_reader table;
	bool has_entry;
};

/* Two tables are open at once, so neither may use the reader's window. */
static bool
step(struct cursor *cursor)
{
	struct kld_table_reader *table = &cursor->table;
	struct kld_reloc *reloc = &table->decoder.reloc;
	const kld_word_t previous = reloc->offset;
	unsigned char entry[KLD_COLUMNS * KLD_WORD + KLD_PRELINK_PADDING] = {
		0
	};

	if (!(cursor->has_entry = table->offset != table->end))
		return true;
	if (table->entry_size <= table->end - table->offset) {
		if (!kld_read(table->input->reader, entry, table->entry_size,
			table->offset))
			return false;
		table->offset += table->entry_size;
		kld_decode_columns(reloc, &table->columns, entry);
		if (reloc->offset >= previous)
			return true;
	}
	return KLD_MALFORMED(table->input->context,
	    "the relocations of %s are cut short or out of order",
	    kld_section_name(table->input, table->target));
}

static bool
open_cursor(struct cursor *cursor, const struct kld_input *input, size_t offset)
{
	cursor->has_entry = false;
	return offset == 0 ||
	    (kld_open_prelinked_table(&cursor->table, input, &offset) &&
		step(cursor));
}

static bool
is_own_pointer(const struct kld_bindings *bindings,
    const struct kld_reloc *reloc)
{
	const struct kld_howto *howto = kld_howto(reloc->type);

	return howto != NULL && kld_is_data(howto) && howto->size == KLD_WORD &&
	    howto->origin == KLD_ORIGIN_ZERO && kld_takes_address(howto) &&
	    reloc->symbol < bindings->symbols.count &&
	    !(bindings->flags[reloc->symbol] & KLD_PENDING);
}

static bool
apply_up_to(struct kld_stream *stream, struct cursor *cursor,
    const struct kld_span *span, kld_word_t last)
{
	struct kld_linker *linker = &stream->load.linker;
	const struct kld_decoder *decoder = &cursor->table.decoder;

	while (cursor->has_entry && decoder->reloc.offset <= last) {
		if ((!stream->only_pointers ||
			is_own_pointer(linker->bindings, &decoder->reloc)) &&
		    !kld_relocate_one(linker, span, &decoder->reloc,
			decoder->addends))
			return false;
		if (!step(cursor))
			return false;
	}
	return true;
}

KLD_STAGE bool
kld_stream_part(struct kld_stream *stream, uint32_t index,
    struct kld_output *output)
{
	const struct kld_input *input = &stream->load.input;
	const struct kld_chunk *chunk = &stream->load.plan.chunks[index];
	/* The span ends with the window. Its start is never touched. */
	struct kld_span span = { NULL, (kld_word_t)chunk->address, index, 0 };
	struct cursor cursors[2];
	unsigned char window[WINDOW];

	if (!open_cursor(&cursors[0], input, stream->tables[index][0]) ||
	    !open_cursor(&cursors[1], input, stream->tables[index][1]))
		return false;
	for (uint32_t start = 0;; start += WINDOW - (BEHIND + AHEAD)) {
		const bool ends = chunk->size - start <= WINDOW;
		const uint32_t end = ends ? chunk->size : start + WINDOW;
		const kld_word_t last = ends ? ~(kld_word_t)0 : end - AHEAD - 1;

		if (!kld_read(input->reader, window + (span.size - start),
			end - span.size,
			input->sections[index].offset + span.size))
			return false;
		span.bytes = (unsigned char *)((uintptr_t)window - start);
		span.size = end;
		if (!apply_up_to(stream, &cursors[0], &span, last) ||
		    !apply_up_to(stream, &cursors[1], &span, last))
			return false;
		if (ends)
			return output->put(output, window, end - start);
		if (!output->put(output, window, WINDOW - (BEHIND + AHEAD)))
			return false;
		__builtin_memcpy(window, window + WINDOW - (BEHIND + AHEAD),
		    BEHIND + AHEAD);
	}
}
