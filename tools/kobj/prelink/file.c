/* The prelinked file: which sections it has, and writing them. */
#include <string.h>

#include "lib/cli.h"
#include "lib/origin.h"
#include "prelink.h"

/* No ABI has this type, so a loader or linker that reads it must stop. */
#define GUARD_TYPE 222U

/* The sections that follow the parts and those that are carried over. */
enum { TABLES, GUARD, ORIGIN, SYMBOLS, NAMES, OWN_SECTIONS };

struct layout {
	struct elf_section *sections;
	uint32_t count, first_own;
	struct bytes own[OWN_SECTIONS];
};

static struct elf_section
section_for(const struct part *part, uint32_t text_flags)
{
	static const char *const names[KLD_SEGMENTS] = { ".text", ".init.text",
		".rodata", ".init.rodata", ".data", ".init.data" };
	const struct kld_chunk *chunk = &part->first->chunk;
	bool in_init = chunk->symbol_flags & KLD_IN_INIT;
	struct elf_section section = {
		names[in_init ? kld_init_twin(chunk->segment) : chunk->segment],
		part->first->bytes, .flags = SHF_ALLOC, .size = part_size(part),
		.align = part->align, .type = SHT_PROGBITS
	};

	section.flags |= (kld_is_text(chunk->segment) ? SHF_EXECINSTR : 0) |
	    (kld_is_writable(chunk->segment) ? SHF_WRITE : 0) |
	    (in_init ? SHF_KOBJ_INIT : 0) |
	    (chunk->traits & KLD_REVERSED ? SHF_KOBJ_REVERSED : 0);
	for (const struct survey_section *s = part->first; s <= part->last; s++)
		section.flags |= s->size != 0 ? s->flags & text_flags : 0;
	if (section.bytes == NULL) {
		section.name = ".bss";
		section.type = SHT_NOBITS;
	} else if (chunk->role == KLD_CONSTRUCTORS) {
		section.name = ".init_array";
		section.type = SHT_INIT_ARRAY;
	} else if (chunk->role == KLD_DESTRUCTORS) {
		section.name = ".fini_array";
		section.type = SHT_FINI_ARRAY;
	}
	return section;
}

/*
 * A port may ask for a section that is not loaded, such as .BTF. CTF cannot
 * come along, since it describes the symbols by their order.
 */
static bool
is_carried_over(const struct elf_section *section)
{
	static const char *const useless[] = { ".debug", ".zdebug", ".stab",
		".comment", ".gnu.lto_", ".gnu.debuglto_", ".gnu_debug",
		".llvm", ".mdebug", ".SUNW_ctf", ".ctf" };

	if (section->type != SHT_PROGBITS || section->size == 0 ||
	    (section->flags & (SHF_ALLOC | SHF_LINK_ORDER)) ||
	    strcmp(section->name, ORIGIN_SECTION) == 0)
		return false;
	for (size_t i = 0; i < COUNT_OF(useless); i++) {
		if (strncmp(section->name, useless[i], strlen(useless[i])) == 0)
			return false;
	}
	return true;
}

/* One that has relocations cannot come along, since its symbols are gone. */
static void
carry_over(const struct elf *elf, struct layout *layout)
{
	bool *relocated = ecalloc(elf->section_count, sizeof(*relocated));

	for (uint32_t i = 1; i < elf->section_count; i++) {
		const struct elf_section *section = &elf->sections[i];

		if (elf_holds_relocs(section) &&
		    section->info < elf->section_count)
			relocated[section->info] = true;
	}
	for (uint32_t i = 1; i < elf->section_count; i++) {
		struct elf_section section = elf->sections[i];

		if (relocated[i] || !is_carried_over(&section))
			continue;
		section.flags &= ~(uint64_t)(SHF_GROUP | SHF_INFO_LINK);
		section.link = section.info = 0;
		layout->sections[layout->count++] = section;
	}
	free(relocated);
}

static void
fill_tables(const struct prelink *job, const struct layout *layout,
    struct bytes *bytes)
{
	struct kld_prelink_header header = job->survey.header;

	put_little(header.section_count, 4, layout->count);
	put_little(header.symbol_count, 4, job->symbol_count);
	put_little(header.bound_count, 4, job->bound_count);
	put_little(header.bound_names_size, 4, job->bound_names_size);
	append(bytes, &header, sizeof(header));
	append(bytes, job->survey.attributes, KLD_PRELINK_ATTRIBUTES);
	append(bytes, job->tables.start, job->tables.size);
	append(bytes, NULL, KLD_PRELINK_PADDING);
}

static void
fill_origin(const struct prelink *job, const struct layout *layout,
    struct bytes *bytes)
{
	append_string(bytes, job->elf->file.path);
	for (uint32_t i = 1; i < job->elf->section_count; i++) {
		const struct home *home = &job->homes[i];
		char numbers[32];

		if (home->section == NULL ||
		    !(home->section->flags & SHF_ALLOC) ||
		    bytes->size > KLD_MAX_FILE_SIZE)
			continue;
		snprintf(numbers, sizeof(numbers), "%x+%x ",
		    layout->count + home->mark,
		    home->offset - (uint32_t)job->symbols[home->mark].value);
		append(bytes, numbers, strlen(numbers));
		append_string(bytes, home->section->name);
	}
}

static void
fill_symbols(const struct prelink *job, struct bytes *bytes)
{
	const struct record_writer *writer = job->elf->target->writer;

	append(bytes, NULL, job->symbol_count * writer->symbol_size);
	for (uint32_t i = 1; i < job->symbol_count; i++) {
		const struct elf_symbol *symbol = &job->symbols[i];

		writer->put_symbol(bytes->start + i * writer->symbol_size,
		    symbol,
		    symbol->section ? symbol->section : symbol->special);
	}
}

/* The guard relocates the first part that has contents. */
static uint32_t
fill_guard(const struct prelink *job, const struct layout *layout,
    struct bytes *bytes)
{
	const struct target *target = job->elf->target;
	const struct record_writer *writer = target->writer;
	uint32_t part = 1;

	append(bytes, NULL,
	    target->prefers_rel ? writer->rel_size : writer->rela_size);
	writer->put_reloc(bytes->start,
	    &(struct elf_reloc){ .symbol = job->guard_symbol,
		.type = GUARD_TYPE },
	    !target->prefers_rel);
	while (part < job->part_count &&
	    (layout->sections[part].size == 0 || !layout->sections[part].bytes))
		part++;
	return part;
}

static void
add_own_sections(const struct prelink *job, struct layout *layout)
{
	const struct target *target = job->elf->target;
	const uint32_t first = layout->first_own = layout->count;
	struct elf_section *own = &layout->sections[first];

	layout->count += OWN_SECTIONS;
	own[TABLES] = (struct elf_section){ ".kobj", .type = SHT_KOBJ_PRELINK };
	own[GUARD] = (struct elf_section){ target->prefers_rel ? ".rel" :
								 ".rela",
		.align = target->word_size,
		.type = target->prefers_rel ? SHT_REL : SHT_RELA,
		.link = first + SYMBOLS };
	own[ORIGIN] = (struct elf_section){ ORIGIN_SECTION,
		.type = SHT_PROGBITS };
	own[SYMBOLS] = (struct elf_section){ ".symtab",
		.align = target->word_size,
		.entry_size = target->writer->symbol_size, .type = SHT_SYMTAB,
		.link = first + NAMES, .info = job->first_global };
	own[NAMES] = (struct elf_section){ ".strtab", .type = SHT_STRTAB };
}

static void
fill_own_sections(const struct prelink *job, struct layout *layout)
{
	struct elf_section *own = &layout->sections[layout->first_own];

	own[GUARD].info = fill_guard(job, layout, &layout->own[GUARD]);
	own[GUARD].entry_size = layout->own[GUARD].size;
	fill_tables(job, layout, &layout->own[TABLES]);
	fill_origin(job, layout, &layout->own[ORIGIN]);
	fill_symbols(job, &layout->own[SYMBOLS]);
	for (unsigned i = 0; i < NAMES; i++) {
		own[i].bytes = layout->own[i].start;
		own[i].size = layout->own[i].size;
	}
	own[NAMES].bytes = job->names.start;
	own[NAMES].size = job->names.size;
}

/* A part shares the name of a mark, if one of the first few has it. */
static uint32_t
name_section(struct prelink *job, const char *name)
{
	const uint32_t few = 256;

	for (uint32_t i = 1; i < job->first_global && i < few; i++) {
		uint32_t offset = job->symbols[i].name_offset;

		if (strcmp((char *)job->names.start + offset, name) == 0)
			return offset;
	}
	return (uint32_t)append_string(&job->names, name);
}

static void
name_sections(struct prelink *job, struct layout *layout)
{
	for (uint32_t i = 1; i < layout->count; i++)
		layout->sections[i].name_offset = name_section(job,
		    layout->sections[i].name);
}

bool
write_prelinked_file(struct prelink *job, struct file *file)
{
	struct layout layout = { ecalloc(job->part_count +
					 job->elf->section_count + OWN_SECTIONS,
				     sizeof(*layout.sections)),
		.count = 1 };
	bool written = false;

	for (uint32_t i = 0; i < job->part_count; i++)
		layout.sections[layout.count++] = section_for(&job->parts[i],
		    job->elf->target->text_flags);
	carry_over(job->elf, &layout);
	add_own_sections(job, &layout);
	name_sections(job, &layout);
	add_exports(job);
	fill_own_sections(job, &layout);
	if (job->part_count >= SHN_LORESERVE)
		warnx("%s: it has too many sections that cannot be joined; "
		      "load it as it is",
		    job->elf->file.path);
	else
		written = elf_write(job->elf, layout.sections, layout.count,
		    layout.first_own + NAMES, file);
	for (unsigned i = 0; i < OWN_SECTIONS; i++)
		free(layout.own[i].start);
	free(layout.sections);
	return written;
}
