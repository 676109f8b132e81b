/*
 * Reading and relocating a prelinked module through a window that slides over
 * each part. A part's tables are sorted by offset, so each is read once.
 */
#include "install.h"

/* A handler looks at most so far from the start of a field. */
#define BEHIND 8U
#define AHEAD  24U
#define WINDOW 128U

/* A part has at most two tables for each type, and no CPU has 256 types. */
#define MOST_TABLES 512U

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
open_table_at(struct kld_table_reader *table, const struct kld_input *input,
    size_t *offset)
{
	struct kld_prelink_table header;

	return kld_find_prelinked_table(&header, input, offset) &&
	    kld_open_prelinked_table(table, input, &header, *offset);
}

/* Each part's tables follow each other, and get a bookmark each. */
static bool
find_tables(struct kld_stream *stream)
{
	const struct kld_input *input = &stream->load.input;
	size_t end = kld_end_of_tables(input);
	uint32_t previous = 0, count = 0, most = 0;

	stream->first_tables = kld_alloc_zeros(input->context,
	    &input->reader->scratch, kld_all_sections(input),
	    sizeof(*stream->first_tables));
	if (stream->first_tables == NULL)
		return false;
	for (size_t offset = KLD_PRELINK_FIRST_TABLE; offset != end;) {
		const uint32_t start = (uint32_t)offset;
		struct kld_table_reader table;

		if (!open_table_at(&table, input, &offset))
			return false;
		if (table.target != previous) {
			stream->first_tables[table.target] = start;
			count = 0;
		}
		if (table.target < previous || ++count > MOST_TABLES ||
		    input->sections[table.target].type == SHT_NOBITS ||
		    input->sections[table.target].size == 0)
			return KLD_MALFORMED(input->context,
			    "%s has too many tables of relocations, "
			    "or they are out of order",
			    kld_section_name(input, table.target));
		previous = table.target;
		most = count > most ? count : most;
	}
	stream->bookmark_room = most;
	stream->bookmarks = kld_alloc(input->context, &input->reader->scratch,
	    most, sizeof(*stream->bookmarks));
	return stream->bookmarks != NULL;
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
	    kld_bind(&load->object->details->bindings, &load->plan);
}

/* Give each of a part's tables a bookmark at its start, and count them. */
static bool
place_bookmarks(const struct kld_stream *stream, uint32_t index, size_t *count)
{
	const struct kld_input *input = &stream->load.input;
	size_t end = kld_end_of_tables(input);
	size_t offset = stream->first_tables[index];

	for (*count = 0;
	     offset != 0 && offset != end && *count < stream->bookmark_room;) {
		const uint32_t start = (uint32_t)offset;
		struct kld_table_reader table;

		if (!open_table_at(&table, input, &offset))
			return false;
		if (table.target != index)
			break;
		stream->bookmarks[(*count)++] =
		    (struct kld_bookmark){ .table = start };
	}
	return true;
}

/*
 * The reader's window is not used, since other reads come between these. An
 * entry is read again when it is due, and may then lie no earlier than it did.
 */
static bool
read_entry(const struct kld_table_reader *table,
    const struct kld_bookmark *mark, struct kld_reloc *reloc)
{
	const size_t left = table->end - table->offset, done = mark->done;
	unsigned char entry[KLD_COLUMNS * KLD_WORD + KLD_PRELINK_PADDING] = {
		0
	};

	if (done < left && table->entry_size <= left - done) {
		if (!kld_read(table->input->reader, entry, table->entry_size,
			table->offset + done))
			return false;
		kld_decode_columns(reloc, &table->columns, entry);
		if (reloc->offset >= mark->due && reloc->offset < KLD_CEILING)
			return true;
	}
	return KLD_MALFORMED(table->input->context,
	    "the relocations of %s are cut short or out of order",
	    kld_section_name(table->input, table->target));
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

/* Apply a table's entries up to an offset, and move its bookmark past them. */
static bool
apply_up_to(struct kld_stream *stream, struct kld_bookmark *mark,
    const struct kld_span *span, uint32_t last)
{
	struct kld_linker *linker = &stream->load.linker;
	struct kld_reloc reloc = { .offset = mark->previous };
	struct kld_table_reader table;
	size_t offset = mark->table;

	if (mark->due > last)
		return true;
	if (!open_table_at(&table, &stream->load.input, &offset))
		return false;
	while (mark->done != table.end - table.offset) {
		if (!read_entry(&table, mark, &reloc))
			return false;
		if ((mark->due = (uint32_t)reloc.offset) > last)
			return true;
		if ((!stream->only_pointers ||
			is_own_pointer(linker->bindings, &reloc)) &&
		    !kld_relocate_one(linker, span, &reloc,
			table.decoder.addends))
			return false;
		mark->previous = mark->due;
		mark->done += (uint32_t)table.entry_size;
	}
	mark->due = KLD_CEILING + 1;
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
	unsigned char window[WINDOW];
	size_t tables;

	if (!place_bookmarks(stream, index, &tables))
		return false;
	for (uint32_t start = 0;; start += WINDOW - (BEHIND + AHEAD)) {
		const bool ends = chunk->size - start <= WINDOW;
		const uint32_t end = ends ? chunk->size : start + WINDOW;
		const uint32_t last = ends ? KLD_CEILING : end - AHEAD - 1;

		if (!kld_read(input->reader, window + (span.size - start),
			end - span.size,
			input->sections[index].offset + span.size))
			return false;
		span.bytes = (unsigned char *)((uintptr_t)window - start);
		span.size = end;
		stream->load.linker.first_shown = start;
		for (size_t i = 0; i < tables; i++) {
			if (!apply_up_to(stream, &stream->bookmarks[i], &span,
				last))
				return false;
		}
		if (ends)
			return output->put(output, window, end - start);
		if (!output->put(output, window, WINDOW - (BEHIND + AHEAD)))
			return false;
		__builtin_memcpy(window, window + WINDOW - (BEHIND + AHEAD),
		    BEHIND + AHEAD);
	}
}
