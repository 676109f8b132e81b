/*
 * The first stage reads a file's headers and symbols, and checks that they are
 * well formed. Later stages take the result as const.
 */
#ifndef KOBJ_INPUT_INPUT_H
#define KOBJ_INPUT_INPUT_H

#include "../support/arena.h"
#include "../support/tree.h"
#include "prelinked.h"
#include "records.h"
#include "symbol.h"

/* A size or an alignment past KLD_CEILING is cut to a number still past it. */
struct kld_section {
	uint32_t name, size, type, flags;
	uint32_t offset, align, link, info;
};

/* The loader adds these after the file's own sections. */
enum { KLD_COMMON_SECTION, KLD_GOT_SECTION, KLD_ADDED_SECTIONS };

/* The file, and a buffer for a source that is not in memory. */
struct kld_reader {
	struct kld_context *context;
	struct kld_source source;
	struct kld_arena scratch; /* for all that ends with kld_load() */
	unsigned char *window;
	size_t window_size;
	unsigned char small_window[96]; /* holds any one record, and padding */
};

/*
 * The new indices of the file's symbols, if labels are passed over. Each symbol
 * has a byte, which is 0 if it is gone, and else counts from its block's base.
 */
#define KLD_RENUMBERED_BLOCK 128U

struct kld_renumbering {
	unsigned char *steps; /* NULL if every symbol keeps its index */
	uint32_t *bases;
	uint32_t count; /* of the symbols in the file */
	uint32_t room; /* for those that are kept */
};

struct kld_input {
	struct kld_context *context;
	struct kld_reader *reader;
	struct kld_arena *kept; /* for the names and symbols */

	/* Only so many symbols and bytes of names are kept, unless it is 0. */
	uint32_t most_symbols, most_names;

	struct kld_section *sections;
	uint32_t section_count;
	const char *section_names;
	uint32_t section_names_size, symbol_names_size;
	/* These are indices of sections, or 0. */
	uint32_t names_section, symbol_table, long_indices, attributes, prelink;
	uint32_t gp_record;

	struct kld_symbols symbols;
	uint32_t sought_count, export_count;
	struct kld_renumbering renumbering;
	/* These say whether a closer look is needed. */
	bool has_groups, has_excluded, has_hollow_text, has_odd_symbols;
	bool may_have_versions;

	uint32_t type; /* e_type */
	struct kld_abi abi;
	kld_word_t assumed_gp;
	struct kld_prelink_header header; /* if it is prelinked */
};

KLD_ALWAYS_INLINE bool
kld_is_prelinked(const struct kld_input *input)
{
	return KLD_CONFIG_PRELINKED && (!KLD_CONFIG_PLAIN || input->prelink);
}

KLD_ALWAYS_INLINE const char *
kld_section_name(const struct kld_input *input, uint32_t index)
{
	return input->section_names + input->sections[index].name;
}

KLD_ALWAYS_INLINE uint32_t
kld_all_sections(const struct kld_input *input)
{
	return input->section_count + KLD_ADDED_SECTIONS;
}

/* Whether a port's list asks for a section that lacks SHF_ALLOC. */
KLD_INLINE bool
kld_is_extra(const struct kld_input *input, const char *const *extras,
    const struct kld_section *section)
{
	if (!KLD_CONFIG_ORDER || extras == NULL || section->type == SHT_NULL)
		return false;
	while (*extras != NULL &&
	    __builtin_strcmp(input->section_names + section->name, *extras) !=
		0)
		extras++;
	return *extras != NULL;
}

#define KLD_NO_TLS                                                    \
	"is thread-local storage (TLS), which a module cannot have; " \
	"use plain or per-CPU variables"

#define KLD_LITTLE(field) KLD_LOAD(32, field, false)

/* source.c. Whoever reads has checked that the span lies in the file. */
KLD_STAGE bool kld_check_span(const struct kld_reader *, const char *what,
    kld_addr_t offset, kld_addr_t size);
KLD_STAGE bool kld_read_by_hook(const struct kld_reader *, void *, size_t size,
    size_t offset);
KLD_STAGE const void *kld_fill_window(struct kld_reader *, size_t offset,
    size_t *size, size_t unit);
KLD_STAGE const char *kld_read_strings(const struct kld_input *, size_t offset,
    size_t size);

KLD_INLINE bool
kld_read(const struct kld_reader *reader, void *buffer, size_t size,
    size_t offset)
{
	const char *memory = reader->source.memory;

	if (memory == NULL)
		return kld_read_by_hook(reader, buffer, size, offset);
	__builtin_memcpy(buffer, memory + offset, size);
	return true;
}

/*
 * Show the start of a span until the next call, and cut the size to what is
 * shown. That is a whole number of units, or else the whole span.
 */
KLD_INLINE const void *
kld_view(struct kld_reader *reader, size_t offset, size_t *size, size_t unit)
{
	const char *memory = reader->source.memory;

	if (KLD_CONFIG_FAST && memory != NULL)
		return memory + offset;
	return kld_fill_window(reader, offset, size, unit);
}

/* headers.c takes any type of ELF file, since the commands read kernels too. */
KLD_STAGE bool kld_read_sections(struct kld_input *);
/* symbols.c */
KLD_STAGE bool kld_read_symbols(struct kld_input *);
/* Add so many records to the symbols, which have room for them. */
KLD_STAGE bool kld_add_symbols(struct kld_input *,
    const struct kld_symbol_record *, size_t count);
/* Whether a global definition is exported, and whether it can yield. */
KLD_STAGE unsigned kld_scope_flags(const struct kld_input *,
    const struct kld_symbol *);
/* hashes.c */
KLD_STAGE bool kld_hash_globals(struct kld_input *);
KLD_STAGE bool kld_has_stored_hashes(const struct kld_input *);
/* abi.c */
KLD_STAGE bool kld_read_abi(struct kld_input *);
KLD_STAGE bool kld_check_abi(const struct kld_input *, unsigned features);
/* groups.c, versions.c */
KLD_STAGE bool kld_read_groups(struct kld_input *);
KLD_STAGE bool kld_add_default_versions(struct kld_input *);
/* module.c does all of the above but kld_check_abi(). */
KLD_STAGE bool kld_read_module(struct kld_input *);
/* It also refuses what cannot be a module, once the symbols have been read. */
KLD_STAGE bool kld_check_type(const struct kld_input *);
KLD_STAGE bool kld_check_contents(const struct kld_input *);

/* labels.c. After the first, kld_read_symbols() may have to use the second. */
#define KLD_SKIPS_LABELS (CPU_HAS_PADDING && KLD_CONFIG_FAST)
KLD_STAGE bool kld_mark_named_symbols(struct kld_input *);
KLD_STAGE bool kld_add_wanted_symbols(struct kld_input *,
    const struct kld_symbol_record *, size_t count, size_t index);

KLD_ALWAYS_INLINE bool
kld_is_renumbered(const struct kld_renumbering *renumbering)
{
	return KLD_SKIPS_LABELS && renumbering->steps != NULL;
}

/* What an index in the file has become. It is too large if there is none. */
KLD_INLINE uint32_t
kld_new_index(const struct kld_renumbering *renumbering, uint32_t index)
{
	if (!kld_is_renumbered(renumbering))
		return index;
	if (!KLD_LIKELY(
		index < renumbering->count && renumbering->steps[index]))
		return ~0U;
	return renumbering->bases[index / KLD_RENUMBERED_BLOCK] +
	    renumbering->steps[index] - 1;
}

#endif
