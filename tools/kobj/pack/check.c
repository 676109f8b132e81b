/* Refuse what packing would lose or break. */
#include <string.h>

#include "lib/host_port.h"
#include "draft.h"

static const char signature_mark[] = "~Module signature appended~\n";

/* Where all that ELF describes has ended. */
static size_t
end_of_elf(const struct elf *elf)
{
	size_t end = elf->section_table +
	    elf->section_count * elf->target->writer->section_size;

	for (uint32_t i = 1; i < elf->section_count; i++) {
		const struct elf_section *section = &elf->sections[i];

		if (section->bytes != NULL &&
		    section->offset + section->size > end)
			end = section->offset + section->size;
	}
	return end;
}

/* Zeros are padding. Anything else may be a signature of another kind. */
bool
check_unsigned(const struct elf *elf)
{
	const struct file *file = &elf->file;
	size_t at = end_of_elf(elf), mark = strlen(signature_mark);

	while (at < file->size && file->bytes[at] == 0)
		at++;
	if (at == file->size)
		return true;
	kld_print(&reading_port, "%s: %s\n", file->path,
	    memcmp(file->bytes + file->size - mark, signature_mark, mark) == 0 ?
		"the module is signed, and packing would void the signature; "
		"give --drop-signature, and sign the result" :
		"the file has data after its last section, perhaps a signature; "
		"give --drop-signature to leave it out");
	return false;
}

static bool
is_rewritten(const struct elf *elf, uint32_t index)
{
	const struct elf_section *section = &elf->sections[index];

	return index == elf->names_section || elf_holds_relocs(section) ||
	    section->type == SHT_SYMTAB || section->type == SHT_SYMTAB_SHNDX ||
	    section->type == SHT_GROUP || section->type == SHT_LLVM_ADDRSIG;
}

static bool
is_sound_group(const struct elf *elf, const struct elf_section *group)
{
	if (group->link != elf->symbol_table ||
	    group->info >= elf->symbol_count || group->size % INDEX_SIZE != 0)
		return false;
	for (size_t at = INDEX_SIZE; at < group->size; at += INDEX_SIZE) {
		if (elf_number(elf, group->bytes + at, INDEX_SIZE) >=
		    elf->section_count)
			return false;
	}
	return true;
}

static const char *
fault_of(const struct draft *draft, uint32_t index)
{
	const struct elf *elf = &draft->elf;
	const struct elf_section *section = &draft->parts[index].section;
	bool uses_symbols = section->link != 0 &&
	    section->link == elf->symbol_table;

	if (is_rewritten(elf, index) &&
	    (section->flags & (SHF_ALLOC | SHF_COMPRESSED)))
		return "is a table that is loaded or compressed, "
		       "so it cannot be rewritten";
	if (elf_holds_relocs(section))
		return is_rewritten(elf, section->info) ||
			elf->sections[section->info].type == SHT_STRTAB ?
		    "relocates one of the file's own tables" :
		    NULL;
	if (section->type == SHT_GROUP)
		return is_sound_group(elf, section) ? NULL :
						      "is a malformed group";
	if (section->type == SHT_RELR || (uses_symbols && section->info != 0))
		return "is a relocation section of unknown type; "
		       "build with REL, RELA or CREL";
	if (section->type == SHT_SYMTAB_SHNDX &&
	    (index != draft->long_indices || !uses_symbols))
		return "is not the symbol table's one table of section indices";
	return NULL;
}

bool
check_module(const struct draft *draft)
{
	const struct elf *elf = &draft->elf;

	if (elf->has_segments)
		return refuse(draft, "the file",
		    "has program headers, which packing would lose");
	if (elf->sections[elf->names_section].type != SHT_STRTAB)
		return refuse(draft, "its table of section names",
		    "is not a string table");
	for (uint32_t i = 1; i < elf->section_count; i++) {
		const char *fault = fault_of(draft, i);

		if (fault != NULL)
			return refuse(draft, elf->sections[i].name, fault);
	}
	return draft->options->drop_signature || check_unsigned(elf);
}
