#include <string.h>

#include "lib/cli.h"
#include "builder.h"

#define SIZE_OF(builder, type)                                      \
	((builder)->target->word_size == 8 ? sizeof(Elf64_##type) : \
					     sizeof(Elf32_##type))

const uint32_t encodings[] = { SHT_REL, SHT_RELA, SHT_CREL, CREL_IMPLICIT };

void
put_number(bool big_endian, unsigned char *bytes, size_t size, uint64_t value)
{
	for (size_t i = 0; i < size; i++, value >>= 8)
		bytes[big_endian ? size - 1 - i : i] = (unsigned char)value;
}

uint64_t
get_number(bool big_endian, const unsigned char *bytes, size_t size)
{
	uint64_t value = 0;

	for (size_t i = 0; i < size; i++)
		value |= (uint64_t)bytes[big_endian ? size - 1 - i : i]
		    << 8 * i;
	return value;
}

/* Returns the new bytes, which are zeros. */
static unsigned char *
extend(struct buffer *buffer, size_t size)
{
	if (buffer->size + size >= buffer->room) {
		buffer->room = 2 * buffer->size + size + 1;
		buffer->bytes = ereallocarray(buffer->bytes, buffer->room, 1);
	}
	buffer->size += size;
	return memset(buffer->bytes + buffer->size - size, 0, size);
}

/* A record past the end of the buffer is added. */
void
set_member(const struct builder *builder, struct buffer *buffer, size_t index,
    const struct member by_class[2], uint64_t value)
{
	const struct member *member = &by_class[builder->target->word_size / 8];
	size_t start = index * member->record_size;

	if (start == buffer->size)
		extend(buffer, member->record_size);
	put_number(builder->target->big_endian,
	    buffer->bytes + start + member->offset, member->size, value);
}

struct part *
part(const struct builder *builder, unsigned section)
{
	return (struct part *)builder->parts.bytes + section;
}

static size_t
add_name(struct builder *builder, unsigned table, const char *name)
{
	struct buffer *names = &part(builder, table)->contents;
	size_t offset = names->size, size = strlen(name) + 1;

	memcpy(extend(names, size), name, size);
	return offset;
}

unsigned
add_section(struct builder *builder, const char *name, uint32_t type,
    uint32_t flags, size_t size)
{
	unsigned index = builder->section_count++;

	extend(&builder->parts, sizeof(struct part));
	extend(&part(builder, index)->contents, type == SHT_NOBITS ? 0 : size);
	SET_SECTION(builder, index, sh_type, type);
	if (index == 0)
		return 0;
	SET_SECTION(builder, index, sh_name,
	    add_name(builder, SECTION_NAMES, name));
	SET_SECTION(builder, index, sh_flags, flags);
	SET_SECTION(builder, index, sh_size, size);
	SET_SECTION(builder, index, sh_addralign, builder->target->word_size);
	return index;
}

unsigned
add_symbol(struct builder *builder, const char *name, unsigned info,
    unsigned section, uint64_t value)
{
	unsigned index = builder->symbol_count++;

	SET_SYMBOL(builder, index, st_name,
	    add_name(builder, SYMBOL_NAMES, name));
	SET_SYMBOL(builder, index, st_info, info);
	SET_SYMBOL(builder, index, st_shndx, section);
	SET_SYMBOL(builder, index, st_value, value);
	if (ELF32_ST_BIND(info) == STB_LOCAL)
		SET_SECTION(builder, SYMBOLS, sh_info, index + 1);
	return index;
}

void
begin_object(struct builder *builder, const struct target *target,
    uint32_t encoding)
{
	*builder = (struct builder){ .target = target, .encoding = encoding };
	SET_HEADER(builder, e_type, ET_REL);
	SET_HEADER(builder, e_machine, target->machine);
	SET_HEADER(builder, e_version, EV_CURRENT);
	SET_HEADER(builder, e_ehsize, SIZE_OF(builder, Ehdr));
	SET_HEADER(builder, e_shoff, SIZE_OF(builder, Ehdr));
	SET_HEADER(builder, e_shentsize, SIZE_OF(builder, Shdr));
	SET_HEADER(builder, e_shstrndx, SECTION_NAMES);
	memcpy(builder->header.bytes, ELFMAG, SELFMAG);
	builder->header.bytes[EI_CLASS] = target->word_size == 8 ? ELFCLASS64 :
								   ELFCLASS32;
	builder->header.bytes[EI_DATA] = target->big_endian ? ELFDATA2MSB :
							      ELFDATA2LSB;
	builder->header.bytes[EI_VERSION] = EV_CURRENT;

	add_section(builder, "", SHT_NULL, 0, 0);
	add_section(builder, ".shstrtab", SHT_STRTAB, 0, 1);
	add_section(builder, ".strtab", SHT_STRTAB, 0, 0);
	add_section(builder, ".symtab", SHT_SYMTAB, 0, 0);
	SET_SECTION(builder, SYMBOLS, sh_link, SYMBOL_NAMES);
	SET_SECTION(builder, SYMBOLS, sh_entsize, SIZE_OF(builder, Sym));
	add_symbol(builder, "", LOCAL, SHN_UNDEF, 0);
}

/* A number that is not negative reads the same as signed or unsigned. */
static void
add_leb(struct buffer *buffer, int64_t number)
{
	for (; number < -64 || number > 63; number >>= 7)
		*extend(buffer, 1) = (unsigned char)(number | 0x80);
	*extend(buffer, 1) = number & 0x7f;
}

/* CREL's header is padded to this size, so that it can be rewritten. */
#define CREL_HEADER 4U

/* The fields are the offset, the symbol, the type and the addend. */
static void
add_crel(struct part *table, const uint64_t fields[4], bool addends)
{
	uint64_t header = ++table->entries << 3 | (addends ? 4 : 0);
	uint64_t step = fields[0] - table->latest[0];
	unsigned flag_bits = addends ? 3 : 2, flags = 0;

	for (unsigned i = 0; i < CREL_HEADER; i++, header >>= 7)
		table->contents.bytes[i] = (unsigned char)((header & 0x7f) |
		    (i + 1 < CREL_HEADER ? 0x80 : 0));
	for (unsigned i = 0; i < flag_bits; i++)
		flags |= (unsigned)(fields[i + 1] != table->latest[i + 1]) << i;
	add_leb(&table->contents,
	    (int64_t)((step << flag_bits | flags) & INT64_MAX));
	for (unsigned i = 0; i < flag_bits; i++) {
		if (flags >> i & 1)
			add_leb(&table->contents,
			    (int64_t)(fields[i + 1] - table->latest[i + 1]));
	}
	memcpy(table->latest, fields, sizeof(table->latest));
}

static struct part *
table_for(struct builder *builder, unsigned section)
{
	bool crel = builder->encoding >= SHT_CREL;
	size_t words = builder->encoding == SHT_RELA ? 3 : 2;

	if (part(builder, section)->table == 0) {
		unsigned table = add_section(builder, ".relocs",
		    crel ? SHT_CREL : builder->encoding, SHF_INFO_LINK,
		    crel ? CREL_HEADER : 0);

		SET_SECTION(builder, table, sh_link, SYMBOLS);
		SET_SECTION(builder, table, sh_info, section);
		SET_SECTION(builder, table, sh_entsize,
		    crel ? 1 : words * builder->target->word_size);
		part(builder, section)->table = table;
	}
	return part(builder, part(builder, section)->table);
}

/* MIPS64 has the symbol and then a big-endian type, in either byte order. */
static uint64_t
info_of(const struct target *target, uint64_t symbol, uint32_t type)
{
	if (target->word_size == 4)
		return symbol << 8 | type;
	if (target->machine == EM_MIPS && !target->big_endian)
		return symbol | __builtin_bswap64(type);
	return symbol << 32 | type;
}

/* In CREL, a section's offsets must not fall. */
void
add_reloc(struct builder *builder, unsigned section, uint64_t offset,
    uint32_t type, unsigned symbol, int64_t addend)
{
	const struct target *target = builder->target;
	struct part *table = table_for(builder, section);
	bool addends = builder->encoding == SHT_RELA ||
	    builder->encoding == SHT_CREL;
	size_t word = target->word_size;
	const uint64_t record[] = { offset, info_of(target, symbol, type),
		(uint64_t)addend };

	if (!addends && addend != 0)
		target->put_addend(type,
		    part(builder, section)->contents.bytes + offset, addend);
	if (builder->encoding >= SHT_CREL) {
		add_crel(table,
		    (const uint64_t[]){ offset, symbol, type, record[2] },
		    addends);
		return;
	}
	for (unsigned i = 0; i < 2U + addends; i++)
		put_number(target->big_endian, extend(&table->contents, word),
		    word, record[i]);
}

/* The buffer lives on as a view of the file. */
static void
move_to_file(struct builder *builder, struct buffer *buffer)
{
	unsigned char *place = builder->file.bytes + builder->file.size;

	memcpy(place, buffer->bytes, buffer->size);
	free(buffer->bytes);
	buffer->bytes = place;
	builder->file.size += buffer->size;
}

void
finish_object(struct builder *builder)
{
	size_t size = builder->header.size + builder->table.size;

	if (builder->section_count < SHN_LORESERVE)
		SET_HEADER(builder, e_shnum, builder->section_count);
	else
		SET_SECTION(builder, 0, sh_size, builder->section_count);
	for (unsigned i = 1; i < builder->section_count; i++) {
		size_t length = part(builder, i)->contents.size;

		SET_SECTION(builder, i, sh_offset, size);
		if (length != 0)
			SET_SECTION(builder, i, sh_size, length);
		size += length;
	}
	builder->file.bytes = ecalloc(size, 1);
	move_to_file(builder, &builder->header);
	move_to_file(builder, &builder->table);
	for (unsigned i = 0; i < builder->section_count; i++)
		move_to_file(builder, &part(builder, i)->contents);
}

void
discard_object(struct builder *builder)
{
	free(builder->file.bytes);
	free(builder->parts.bytes);
}
