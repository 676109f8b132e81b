/* Reading a module, and refusing ELF files that are not one. */
#include "decode.h"

/*
 * So many bytes cannot describe a function, as well as what all have in common.
 */
#define LARGEST_EMPTY_EH_FRAME 32U

KLD_STAGE bool
kld_check_type(const struct kld_input *input)
{
	return input->type == ET_REL ||
	    KLD_FAIL(input->context, KLD_CAUSE_NOT_A_MODULE, NULL,
		"not a relocatable object (its ELF type is %u); "
		"build it with cc -c or ld -r",
		input->type);
}

/* Where an assembler writes such records, even an empty object has them. */
KLD_INLINE bool
is_cpu_record(const struct kld_section *section)
{
	return CPU_GP_RECORD_TYPE != 0 && section->type >= SHT_LOPROC;
}

#define NOT_A_MODULE(input, text) \
	KLD_FAIL((input)->context, KLD_CAUSE_NOT_A_MODULE, NULL, text)

/* strip takes the relocations with the symbols, and leaves no trace of them. */
static bool
check_not_stripped(const struct kld_input *input)
{
	for (uint32_t i = 1; !input->symbol_table && i < input->section_count;
	     i++) {
		if ((input->sections[i].flags & SHF_ALLOC) &&
		    input->sections[i].size != 0 &&
		    !is_cpu_record(&input->sections[i]))
			return NOT_A_MODULE(input,
			    "it has no symbol table, so it was stripped of its "
			    "relocations too; use strip -g on a module");
	}
	return true;
}

/* A .dwo file has only sections for ld to exclude, as has stripped bytecode. */
static bool
check_not_all_excluded(const struct kld_input *input)
{
	if (!input->has_excluded)
		return true;
	for (uint32_t i = 1; input->symbol_table && i < input->section_count;
	     i++) {
		if (input->sections[i].flags & SHF_ALLOC)
			return true;
	}
	return NOT_A_MODULE(input,
	    "it holds only split debug information, or LTO bytecode that was "
	    "stripped; load an object that has the code");
}

static bool
always_has_relocations(const struct kld_input *input, uint32_t index)
{
	const char *name = kld_section_name(input, index);
	uint32_t size = input->sections[index].size;

	if (name[0] != '.')
		return size != 0 &&
		    __builtin_strcmp(name, "link_set_modules") == 0;
	return name[1] == 'e' && size > LARGEST_EMPTY_EH_FRAME &&
	    __builtin_strcmp(name, ".eh_frame") == 0;
}

/* With -K or --keep-file-symbols, strip leaves a symbol table all the same. */
static bool
check_has_relocations(const struct kld_input *input)
{
	bool needs_some = false;

	for (uint32_t i = 1; i < input->section_count; i++) {
		if (input->sections[i].flags & SHF_EXECINSTR)
			continue;
		if (kld_holds_relocations(input, &input->sections[i]))
			return true;
		needs_some |= always_has_relocations(input, i);
	}
	return !needs_some ||
	    NOT_A_MODULE(input,
		"it was stripped of its relocations; use strip -g on a module");
}

/* gcc marks an object of bytecode with a COMMON byte, which ld -d allocates. */
static bool
check_not_bytecode(const struct kld_input *input)
{
	const struct kld_symbols *symbols = &input->symbols;
	uint32_t common = input->section_count + KLD_COMMON_SECTION;

	if (!input->has_excluded && input->sections[common].flags == 0)
		return true;
	for (uint32_t i = symbols->first_global; i < symbols->count; i++) {
		if (symbols->all[i].size == 1 &&
		    __builtin_strcmp(kld_symbol_name(symbols, i),
			"__gnu_lto_slim") == 0)
			return NOT_A_MODULE(input,
			    "all or part of it is LTO bytecode and not code; "
			    "build it without -flto, or with -ffat-lto-objects, "
			    "or join it with gcc -r -flinker-output=nolto-rel");
	}
	return true;
}

static bool
check_odd_symbols(const struct kld_input *input)
{
	const struct kld_symbols *symbols = &input->symbols;

	for (uint32_t i = 1; input->has_odd_symbols && i < symbols->count;
	     i++) {
		unsigned type = ELF_ST_TYPE(symbols->all[i].info);
		const char *name = kld_symbol_name(symbols, i);

		if (type == STT_TLS || type == STT_GNU_IFUNC)
			return KLD_FAIL(input->context, KLD_CAUSE_SYMBOL, name,
			    "symbol %s %s", name,
			    type == STT_TLS ?
				KLD_NO_TLS :
				"is an indirect function (IFUNC), which a module "
				"cannot have; call through a pointer that its "
				"init sets");
	}
	return true;
}

KLD_STAGE bool
kld_check_contents(const struct kld_input *input)
{
	if (input->has_hollow_text)
		return NOT_A_MODULE(input,
		    "it holds only debug information, as from objcopy "
		    "--only-keep-debug; load the file that it was taken from");
	return check_not_stripped(input) && check_not_bytecode(input) &&
	    (!KLD_CONFIG_RARE ||
		(check_not_all_excluded(input) &&
		    check_has_relocations(input)));
}

KLD_STAGE KLD_OWN_FRAME bool
kld_read_module(struct kld_input *input)
{
	if (!kld_read_sections(input) || !kld_check_type(input) ||
	    !kld_read_abi(input))
		return false;
	if (kld_is_prelinked(input))
		return kld_read_symbols(input) && kld_hash_globals(input);
	return (!KLD_CONFIG_RARE || kld_read_groups(input)) &&
	    (!KLD_SKIPS_LABELS || input->has_hollow_text ||
		kld_mark_named_symbols(input)) &&
	    kld_read_symbols(input) && kld_check_contents(input) &&
	    check_odd_symbols(input) && kld_hash_globals(input) &&
	    (!KLD_CONFIG_RARE || kld_add_default_versions(input));
}
