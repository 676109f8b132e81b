/*
 * The file's header and section table. Afterwards every section lies within
 * the file and has a name. All of them together are no larger than the file,
 * so no later stage can be made to read a byte many times over.
 */
#include "foreign.h"
#include "input.h"

#define SECTION_RECORD sizeof(struct kld_section_record)

static bool
check_identity(struct kld_context *context,
    const struct kld_header_record *header)
{
	/* A message should name the CPU even if the byte order is wrong. */
	bool big = KLD_CONFIG_MESSAGES ? header->order == ELFDATA2MSB :
					 KLD_BIG_ENDIAN;
	unsigned machine = KLD_LOAD(16, header->machine, big);

	if (!CPU_IS_MACHINE(machine))
		return KLD_FAIL(context, KLD_CAUSE_WRONG_CPU, NULL,
		    "built for the wrong CPU: its ELF machine is %u, "
		    "and " CPU_NAME " is %u",
		    machine, (unsigned)CPU_MACHINE);
	if (header->class != KLD_CLASS)
		return KLD_FAIL(context, KLD_CAUSE_WRONG_CPU, NULL,
		    "wrong ELF class: " CPU_NAME " needs a %u-bit object",
		    (unsigned)KLD_WORD_BITS);
	if (header->order != KLD_DATA_ORDER)
		return KLD_FAIL(context, KLD_CAUSE_WRONG_CPU, NULL,
		    "wrong byte order: this kernel is %s-endian",
		    KLD_BIG_ENDIAN ? "big" : "little");
	if (header->ident_version != EV_CURRENT)
		return KLD_MALFORMED(context, "unknown ELF version %u",
		    header->ident_version);
	if (KLD_GET(header->shoff) == 0 ||
	    KLD_GET(header->shentsize) != SECTION_RECORD)
		return KLD_MALFORMED(context,
		    "its section table is missing or malformed");
	return true;
}

static bool
read_header(const struct kld_input *input, struct kld_header_record *header)
{
	struct kld_context *context = input->context;
	size_t limit = KLD_LIMIT(context, file_size, FILE_SIZE);
	size_t size = input->reader->source.size;

	if (size > limit)
		return KLD_PAST_LIMIT(context, "the file's size", limit);
	if (!kld_read(input->reader, header,
		size < sizeof(*header) ? size : sizeof(*header), 0))
		return false;
	if (size < SELFMAG || KLD_LITTLE(header->magic) != KLD_LITTLE(ELFMAG))
		return KLD_FAIL(context, KLD_CAUSE_NOT_A_MODULE, NULL, "%s",
		    kld_describe_foreign(header, size));
	return kld_check_span(input->reader, "its header", 0,
		   sizeof(*header)) &&
	    check_identity(context, header);
}

static bool
check_table_span(const struct kld_input *input, kld_word_t offset, size_t count)
{
	/* No file is large enough for a count whose product would wrap. */
	return kld_check_span(input->reader, "its section table", offset,
	    count > KLD_CEILING / SECTION_RECORD ? ~0UL :
						   count * SECTION_RECORD);
}

/* Numbers too large for the header are in the first section's record. */
static bool
count_sections(struct kld_input *input, const struct kld_header_record *header)
{
	kld_word_t table = KLD_GET(header->shoff);
	kld_word_t count = KLD_GET(header->shnum);
	uint32_t names = KLD_GET32(header->shstrndx);
	size_t limit = KLD_LIMIT(input->context, sections, SECTIONS);

	if (count == 0 || names == SHN_XINDEX) {
		struct kld_section_record first;

		if (!KLD_CONFIG_RARE)
			return KLD_LEFT_OUT(input->context, "long indices");
		if (!check_table_span(input, table, 1) ||
		    !kld_read(input->reader, &first, sizeof(first), table))
			return false;
		if (count == 0)
			count = KLD_GET(first.size);
		if (names == SHN_XINDEX)
			names = KLD_GET32(first.link);
	}
	if (count > limit)
		return KLD_PAST_LIMIT(input->context, "the number of sections",
		    limit);
	if (names == 0 || names >= count)
		return KLD_MALFORMED(input->context,
		    "its table of section names does not exist");
	input->section_count = (uint32_t)count;
	input->names_section = names;
	return check_table_span(input, table, count);
}

/* A number for a member of 32 bits. One that is too large stays too large. */
KLD_ALWAYS_INLINE uint32_t
narrow(kld_word_t number)
{
	return number < 1U << 31 ? (uint32_t)number : 1U << 31;
}

/* Note a table of some kind. One of relocations needs only a size checked. */
KLD_INLINE bool
note_table(struct kld_input *input, const struct kld_section *section,
    const struct kld_section_record *record)
{
	const size_t entry_size = kld_record_size(section->type);
	uint32_t index;

	if (entry_size != 0 && KLD_GET(record->entsize) != entry_size)
		return KLD_MALFORMED(input->context,
		    "the entries of %s have a wrong size",
		    input->section_names + section->name);
	if (KLD_FOLDS_ALL && ELF_IS_RELOC_TABLE(section->type))
		return true;
	index = (uint32_t)(section - input->sections);
	if (section->type == SHT_SYMTAB) {
		if (input->symbol_table != 0)
			return KLD_MALFORMED(input->context,
			    "it has more than one symbol table");
		input->symbol_table = index;
	} else if (section->type == SHT_KOBJ_PRELINK) {
		input->prelink = index;
	} else if (KLD_CONFIG_RARE && section->type == SHT_SYMTAB_SHNDX) {
		input->long_indices = index;
	} else if (KLD_CONFIG_RARE && section->type == SHT_GROUP) {
		input->has_groups = true;
	} else if (KLD_CONFIG_PLAIN && section->type == SHT_NOBITS &&
	    (section->flags & SHF_EXECINSTR)) {
		input->has_hollow_text |=
		    __builtin_strcmp(kld_section_name(input, index), ".text") ==
		    0;
	} else if (KLD_CONFIG_PLAIN && CPU_ATTRIBUTES_TYPE != 0 &&
	    section->type == CPU_ATTRIBUTES_TYPE) {
		input->attributes = index;
	} else if (KLD_CONFIG_PLAIN && CPU_GP_RECORD_TYPE != 0 &&
	    section->type == CPU_GP_RECORD_TYPE) {
		input->gp_record = index;
	}
	return true;
}

/* The padding after the names serves as an empty one. */
KLD_INLINE void
make_null(const struct kld_input *input, struct kld_section *section)
{
	*section = (struct kld_section){ .name = input->section_names_size };
}

/* What the sections so far have left of the file, and all their flags. */
struct tally {
	size_t file_size, unclaimed;
	uint32_t names_size, flags;
};

KLD_INLINE bool
add_section(struct kld_input *input, struct kld_section *section,
    const struct kld_section_record *record, struct tally *tally)
{
	const uint32_t name = KLD_GET32(record->name);
	const uint32_t type = KLD_GET32(record->type);
	const uint32_t flags = KLD_GET32(record->flags);
	const kld_word_t size = KLD_GET(record->size);
	const kld_word_t offset = KLD_GET(record->offset);

	section->name = name;
	section->type = type;
	section->offset = (uint32_t)offset;
	section->align = narrow(KLD_GET(record->addralign));
	section->size = (uint32_t)size;
	section->flags = flags;
	section->link = KLD_GET32(record->link);
	section->info = KLD_GET32(record->info);
	if (KLD_LIKELY(type != SHT_NULL && type != SHT_NOBITS &&
		name < tally->names_size && size - 1 < tally->unclaimed &&
		offset <= tally->file_size - size)) {
		tally->unclaimed -= size;
		tally->flags |= flags;
	} else if (type == SHT_NULL) {
		make_null(input, section);
	} else if (name >= tally->names_size) {
		return KLD_MALFORMED(input->context,
		    "the name of section %u is outside the string table",
		    (unsigned)(section - input->sections));
	} else if (size == 0 || type == SHT_NOBITS) {
		section->offset = 0;
		section->size = narrow(size);
	} else {
		return kld_check_span(input->reader,
			   input->section_names + name, offset, size) &&
		    KLD_MALFORMED(input->context,
			"its sections overlap in the file");
	}
	return (KLD_CONFIG_FAST && KLD_LIKELY(type == SHT_PROGBITS)) ||
	    note_table(input, section, record);
}

KLD_NOINLINE bool
add_sections(struct kld_input *input, size_t offset)
{
	const size_t end = offset + input->section_count * SECTION_RECORD;
	struct tally tally = { input->reader->source.size,
		input->reader->source.size, input->section_names_size, 0 };
	struct kld_section *section = input->sections;

	make_null(input, section++);
	for (offset += SECTION_RECORD; offset != end;) {
		size_t size = end - offset;
		const struct kld_section_record *record =
		    kld_view(input->reader, offset, &size, SECTION_RECORD);

		if (record == NULL)
			return false;
		offset += size;
		for (const void *last = (const char *)record + size;
		     record != last; record++, section++) {
			if (!add_section(input, section, record, &tally))
				return false;
		}
	}
	for (unsigned i = 0; i < KLD_ADDED_SECTIONS; i++)
		make_null(input, section++);
	input->abi.has_code = tally.flags & SHF_EXECINSTR;
	if (KLD_CONFIG_PLAIN)
		input->has_excluded = tally.flags & SHF_EXCLUDE;
	if (CPU_TEXT_FLAGS != 0)
		input->abi.section_flags = tally.flags;
	return true;
}

static bool
read_section_names(struct kld_input *input, size_t table)
{
	struct kld_section_record record;
	kld_word_t offset, size;

	if (!kld_read(input->reader, &record, sizeof(record),
		table + input->names_section * sizeof(record)))
		return false;
	offset = KLD_GET(record.offset);
	size = KLD_GET(record.size);
	if (!kld_check_span(input->reader, "its table of section names", offset,
		size))
		return false;
	if (KLD_CONFIG_FLASH && input->most_names != 0 &&
	    input->most_names < size)
		size = input->most_names;
	input->section_names = kld_read_strings(input, offset, size);
	input->section_names_size = (uint32_t)size;
	return input->section_names != NULL;
}

KLD_STAGE bool
kld_read_sections(struct kld_input *input)
{
	struct kld_header_record header;

	if (!read_header(input, &header) || !count_sections(input, &header) ||
	    !read_section_names(input, KLD_GET(header.shoff)))
		return false;
	input->type = KLD_GET32(header.type);
	input->abi.flags = KLD_GET32(header.flags);
	input->abi.os = header.os;
	input->sections = kld_alloc(input->context, &input->reader->scratch,
	    kld_all_sections(input), sizeof(*input->sections));
	return input->sections != NULL &&
	    add_sections(input, KLD_GET(header.shoff));
}
