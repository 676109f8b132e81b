/*
 * The file's header and section table. Afterwards every section lies within
 * the file and has a name, and all of them together are no larger than the
 * file, so that no later phase can be made to read a byte many times over.
 */
#include "records.h"

static const struct kld_section null_section = { "", .align = 1,
	.segment = KLD_UNLOADED, .symbol_state = KLD_DISCARDED };

static inline int
check_span(const struct kld_object *object, const char *what, size_t offset,
    size_t size)
{
	size_t end = object->source.size;

	return offset <= end && size <= end - offset ?
	    0 :
	    kld_truncated(object, what);
}

static int
check_identity(const struct kld_object *object,
    const struct kld_header_record *header)
{
	bool big = header->order == ELFDATA2MSB;
	unsigned machine = KLD_LOAD(16, header->machine, big);

	if (machine != CPU_MACHINE)
		return kld_fail(object, KLD_ENOEXEC,
		    "built for the wrong CPU: its ELF machine is %u, "
		    "and " CPU_NAME " is %u",
		    machine, (unsigned)CPU_MACHINE);
	if (header->class != KLD_CLASS)
		return kld_fail(object, KLD_ENOEXEC,
		    "wrong ELF class: " CPU_NAME " needs a %u-bit object",
		    (unsigned)KLD_WORD_BITS);
	if (header->order != KLD_DATA_ORDER)
		return kld_fail(object, KLD_ENOEXEC,
		    "wrong byte order: this kernel is %s-endian",
		    KLD_BIG_ENDIAN ? "big" : "little");
	if (header->ident_version != EV_CURRENT)
		return kld_fail(object, KLD_ENOEXEC, "unknown ELF version %u",
		    header->ident_version);
	if (KLD_GET(header->type) != ET_REL && !(object->flags & KLD_ANY_TYPE))
		return kld_fail(object, KLD_ENOEXEC,
		    "not a relocatable object (its ELF type is %u); "
		    "build it with cc -c or ld -r",
		    KLD_GET32(header->type));
	if (KLD_GET(header->shoff) == 0 ||
	    KLD_GET(header->shentsize) != sizeof(struct kld_section_record))
		return kld_fail(object, KLD_ENOEXEC,
		    "its section table is missing or malformed");
	return 0;
}

static int
read_header(const struct kld_object *object, struct kld_header_record *header)
{
	size_t size = object->source.size;
	int error;

	if (size > object->limits.file_size)
		return kld_past_limit(object, "the file's size",
		    object->limits.file_size);
	error = kld_read(object, header,
	    size < sizeof(*header) ? size : sizeof(*header), 0);
	if (error)
		return error;
	if (size < SELFMAG || __builtin_memcmp(header, ELFMAG, SELFMAG) != 0)
		return kld_fail(object, KLD_ENOEXEC, "not an ELF file");
	error = check_span(object, "its header", 0, sizeof(*header));
	return error ? error : check_identity(object, header);
}

static int
check_table(const struct kld_object *object, size_t offset, size_t count)
{
	size_t size;

	if (__builtin_mul_overflow(count, sizeof(struct kld_section_record),
		&size))
		size = ~(size_t)0;
	return check_span(object, "its section table", offset, size);
}

KLD_INLINE struct kld_section
decode_section(const struct kld_section_record *record)
{
	size_t align = KLD_GET(record->addralign);

	return (struct kld_section){
		.file_offset = KLD_GET(record->offset),
		.size = KLD_GET(record->size),
		.align = align ? align : 1,
		.type = KLD_GET32(record->type),
		.flags = (uint32_t)KLD_GET(record->flags),
		.link = KLD_GET32(record->link),
		.info = KLD_GET32(record->info),
		.segment = KLD_UNLOADED,
		.symbol_state = KLD_DISCARDED,
	};
}

/* Numbers too large for the header are in the first section's record. */
static int
count_sections(struct kld_object *object,
    const struct kld_header_record *header)
{
	size_t table = KLD_GET(header->shoff), count = KLD_GET(header->shnum);
	struct kld_section_record first;
	int error;

	if ((error = check_table(object, table, 1)) != 0 ||
	    (error = kld_read(object, &first, sizeof(first), table)) != 0)
		return error;
	if (count == 0)
		count = KLD_GET(first.size);
	if (count > object->limits.sections)
		return kld_past_limit(object, "the number of sections",
		    object->limits.sections);
	object->section_count = (uint32_t)count;
	object->names_section = KLD_GET32(header->shstrndx);
	if (object->names_section == SHN_XINDEX)
		object->names_section = KLD_GET32(first.link);
	if (object->names_section == 0 || object->names_section >= count)
		return kld_fail(object, KLD_ENOEXEC,
		    "its table of section names does not exist");
	return check_table(object, table, count);
}

static int
read_section_names(struct kld_object *object, size_t table)
{
	struct kld_section_record record;
	struct kld_section names;
	int error = kld_read(object, &record, sizeof(record),
	    table + object->names_section * sizeof(record));

	if (error)
		return error;
	names = decode_section(&record);
	error = check_span(object, "its table of section names",
	    names.file_offset, names.size);
	if (error)
		return error;
	return kld_read_strings(object, &names, &object->section_names);
}

/* For a table of symbols or relocations. */
static inline int
note_table(struct kld_object *object, const struct kld_section *section,
    const struct kld_section_record *record)
{
	size_t entry_size = kld_record_size(section->type);

	if (entry_size != 0 && KLD_GET(record->entsize) != entry_size)
		return kld_fail(object, KLD_ENOEXEC,
		    "the entries of %s have a wrong size", section->name);
	if (section->type == SHT_SYMTAB) {
		if (object->symbol_table != 0)
			return kld_fail(object, KLD_ENOEXEC,
			    "it has more than one symbol table");
		object->symbol_table = (uint32_t)(section - object->sections);
	} else if (section->type == SHT_SYMTAB_SHNDX) {
		object->long_indices = (uint32_t)(section - object->sections);
	}
	return 0;
}

static inline int
add_section(struct kld_object *object, struct kld_section *section,
    const struct kld_section_record *record, size_t *unclaimed)
{
	uint32_t name = KLD_GET32(record->name);
	int error;

	*section = decode_section(record);
	if (section->type == SHT_NULL) {
		*section = null_section;
		return 0;
	}
	if (name >= object->section_names.size)
		return kld_fail(object, KLD_ENOEXEC,
		    "the name of section %u is outside the string table",
		    (unsigned)(section - object->sections));
	section->name = object->section_names.text + name;
	if (section->type != SHT_NOBITS && section->size != 0) {
		error = check_span(object, section->name, section->file_offset,
		    section->size);
		if (error)
			return error;
		if (__builtin_sub_overflow(*unclaimed, section->size,
			unclaimed))
			return kld_fail(object, KLD_ENOEXEC,
			    "its sections overlap in the file");
	}
	return section->type == SHT_PROGBITS ?
	    0 :
	    note_table(object, section, record);
}

static int
read_sections(struct kld_object *object, size_t offset)
{
	const size_t each = sizeof(struct kld_section_record);
	size_t unclaimed = object->source.size;
	size_t end = offset + object->section_count * each;
	struct kld_section *section = object->sections + 1;
	int error = 0;

	for (offset += each; offset != end;) {
		size_t size = end - offset;
		const struct kld_section_record *record = kld_view(object,
		    offset, &size, &error);

		if (record == NULL)
			return error;
		offset += size;
		for (size_t left = size; left != 0; left -= each) {
			if ((error = add_section(object, section++, record++,
				 &unclaimed)) != 0)
				return error;
		}
	}
	return 0;
}

static int
create_sections(struct kld_object *object)
{
	struct kld_section *added;

	object->sections = kld_alloc_raw(object, kld_all_sections(object),
	    sizeof(*object->sections));
	if (object->sections == NULL)
		return KLD_ENOMEM;
	added = object->sections + object->section_count;
	object->sections[0] = added[KLD_GOT_SECTION] =
	    added[KLD_COMMON_SECTION] = null_section;
	added[KLD_COMMON_SECTION].type = SHT_NOBITS;
	return 0;
}

KLD_PER_TARGET int
kld_read_headers(struct kld_object *object)
{
	struct kld_header_record header = { 0 };
	int error;

	if ((error = read_header(object, &header)) != 0 ||
	    (error = count_sections(object, &header)) != 0 ||
	    (error = read_section_names(object, KLD_GET(header.shoff))) != 0 ||
	    (error = create_sections(object)) != 0)
		return error;
	object->elf_flags = KLD_GET32(header.flags);
	return read_sections(object, KLD_GET(header.shoff));
}
