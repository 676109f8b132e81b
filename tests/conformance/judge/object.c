#include <string.h>
#include <sys/stat.h>

#include "lib/cli.h"
#include "object.h"

uint64_t
load(const unsigned char *at, size_t size, bool big)
{
	uint64_t value = 0;

	for (size_t i = 0; i < size; i++)
		value = value << 8 | at[big ? i : size - 1 - i];
	return value;
}

void
store(unsigned char *at, size_t size, bool big, uint64_t value)
{
	for (size_t i = 0; i < size; i++, value >>= 8)
		at[big ? size - 1 - i : i] = (unsigned char)value;
}

uint64_t
sign_extend(uint64_t value, unsigned bits)
{
	uint64_t sign = UINT64_C(1) << (bits - 1);

	return ((value & (2 * sign - 1)) ^ sign) - sign;
}

unsigned char *
slurp(const char *path, size_t *size)
{
	FILE *file = fopen(path, "rb");
	struct stat status;

	if (file == NULL || fstat(fileno(file), &status) != 0)
		err(1, "%s", path);
	*size = (size_t)status.st_size;
	unsigned char *bytes = ecalloc(*size + 1, 1);
	if (fread(bytes, 1, *size, file) != *size || fclose(file) != 0)
		err(1, "%s", path);
	return bytes;
}

void
read_object(struct object *o, const char *path)
{
	*o = (struct object){ 0 };
	o->bytes = slurp(path, &o->size);
	if (o->size < sizeof(Elf32_Ehdr) ||
	    memcmp(o->bytes, ELFMAG, SELFMAG) != 0)
		errx(1, "%s: not an ELF file", path);
	o->wide = o->bytes[EI_CLASS] == ELFCLASS64;
	o->big = o->bytes[EI_DATA] == ELFDATA2MSB;
	o->machine = (unsigned)GET(o, Ehdr, o->bytes, e_machine);
	o->sections = (unsigned)GET(o, Ehdr, o->bytes, e_shnum);
	for (unsigned i = 0; i < o->sections; i++) {
		if (SECTION(o, i, sh_type) != SHT_SYMTAB)
			continue;
		o->symtab = i;
		o->symbols = (unsigned)(SECTION(o, i, sh_size) /
		    SECTION(o, i, sh_entsize));
	}
}

void
write_object(const struct object *o, const char *path)
{
	FILE *file = fopen(path, "wb");

	if (file == NULL || fwrite(o->bytes, 1, o->size, file) != o->size ||
	    fclose(file) != 0)
		err(1, "%s", path);
}

unsigned char *
section_header(const struct object *o, unsigned section)
{
	return o->bytes + GET(o, Ehdr, o->bytes, e_shoff) +
	    section * GET(o, Ehdr, o->bytes, e_shentsize);
}

unsigned char *
section_bytes(const struct object *o, unsigned section)
{
	return o->bytes + SECTION(o, section, sh_offset);
}

const char *
section_name(const struct object *o, unsigned section)
{
	unsigned names = (unsigned)GET(o, Ehdr, o->bytes, e_shstrndx);

	return (char *)section_bytes(o, names) + SECTION(o, section, sh_name);
}

bool
is_allocated(const struct object *o, unsigned section)
{
	return (SECTION(o, section, sh_flags) & SHF_ALLOC) != 0;
}

bool
is_writable(const struct object *o, unsigned section)
{
	const char *name = section_name(o, section);

	if (strncmp(name, ".sdata.", strlen(".sdata.")) == 0)
		return true;
	return (SECTION(o, section, sh_flags) & SHF_WRITE) != 0 &&
	    strncmp(name, ".data.rel.ro", strlen(".data.rel.ro")) != 0;
}

unsigned char *
symbol_entry(const struct object *o, unsigned symbol)
{
	return section_bytes(o, o->symtab) +
	    symbol * (o->wide ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym));
}

const char *
symbol_name(const struct object *o, unsigned symbol)
{
	unsigned names = (unsigned)SECTION(o, o->symtab, sh_link);

	return (char *)section_bytes(o, names) + SYMBOL(o, symbol, st_name);
}

unsigned
symbol_type(const struct object *o, unsigned symbol)
{
	return (unsigned)ELF32_ST_TYPE(SYMBOL(o, symbol, st_info));
}

static unsigned
type_bits(const struct object *o)
{
	return o->wide ? 32 : 8;
}

/* 64-bit MIPS has a symbol and then a byte for each type, in either order. */
static uint64_t
reorder_info(const struct object *o, uint64_t info, bool to_file)
{
	uint32_t low = (uint32_t)info, high = (uint32_t)(info >> 32);

	if (o->machine != EM_MIPS || !o->wide || o->big)
		return info;
	if (to_file)
		return (uint64_t)__builtin_bswap32(low) << 32 | high;
	return (uint64_t)low << 32 | __builtin_bswap32(high);
}

static struct relocation
decode(const struct object *o, unsigned table, unsigned char *entry)
{
	uint64_t info = reorder_info(o, GET(o, Rel, entry, r_info), false);
	bool explicit = SECTION(o, table, sh_type) == SHT_RELA;

	return (struct relocation){
		.entry = entry,
		.section = (unsigned)SECTION(o, table, sh_info),
		.symbol = (unsigned)(info >> type_bits(o)),
		.type = (unsigned)(info % (UINT64_C(1) << type_bits(o))),
		.offset = GET(o, Rel, entry, r_offset),
		.explicit = explicit,
		.addend = explicit ? GET(o, Rela, entry, r_addend) : 0,
	};
}

struct relocation *
list_relocations(const struct object *o, size_t *count)
{
	struct relocation *list = NULL;

	*count = 0;
	for (unsigned i = 0; i < o->sections; i++) {
		uint64_t type = SECTION(o, i, sh_type);

		if ((type != SHT_REL && type != SHT_RELA) ||
		    !is_allocated(o, (unsigned)SECTION(o, i, sh_info)))
			continue;
		size_t stride = SECTION(o, i, sh_entsize);
		size_t entries = SECTION(o, i, sh_size) / stride;
		unsigned char *table = section_bytes(o, i);

		list = ereallocarray(list, *count + entries, sizeof(*list));
		for (size_t n = 0; n < entries; n++)
			list[(*count)++] = decode(o, i, table + n * stride);
	}
	return list;
}

void
retype(const struct object *o, struct relocation *r, unsigned type)
{
	r->type = type;
	SET(o, Rel, r->entry, r_info,
	    reorder_info(o, (uint64_t)r->symbol << type_bits(o) | type, true));
}

void
cancel(const struct object *o, struct relocation *r)
{
	r->symbol = 0;
	retype(o, r, 0);
}
