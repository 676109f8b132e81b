/*
 * Default versions. A definition of api@@V2 also defines api and api@V2, so
 * each gets two more symbols after the file's own. A reference to either name
 * from the same file becomes a second name for the definition.
 */
#include "../support/text.h"
#include "input.h"

struct alias {
	struct kld_node node;
	const struct kld_symbol *symbol;
};

/* Where the @@ is in the name of a global definition, or NULL. */
static const char *
default_version(const struct kld_symbols *symbols, uint32_t index)
{
	const struct kld_symbol *symbol = &symbols->all[index];
	const char *name = symbols->names + symbol->name;

	if ((symbol->flags & KLD_UNDEFINED) ||
	    ELF_ST_BIND(symbol->info) == STB_LOCAL)
		return NULL;
	while (*name != '\0' && (name[0] != '@' || name[1] != '@'))
		name++;
	return *name != '\0' ? name : NULL;
}

/* Append a symbol like another, named by a stem and a suffix. */
static void
append_alias(struct kld_input *input, struct kld_symbol *all, char *names,
    uint32_t original, const char *stem_end, const char *suffix)
{
	const char *stem = kld_symbol_name(&input->symbols, original);
	size_t stem_size = (size_t)(stem_end - stem);
	size_t suffix_size = kld_length(suffix) + 1;
	struct kld_symbol *symbol = &all[input->symbols.count++];

	*symbol = all[original];
	symbol->name = input->symbol_names_size;
	__builtin_memcpy(names + symbol->name, stem, stem_size);
	__builtin_memcpy(names + symbol->name + stem_size, suffix, suffix_size);
	input->symbol_names_size += (uint32_t)(stem_size + suffix_size);
	input->sought_count += (symbol->flags & KLD_SOUGHT) != 0;
	input->export_count += (symbol->flags & KLD_EXPORTED) != 0;
}

/* A name that the file defines without a version keeps that definition. */
static bool
bind_to_aliases(struct kld_input *input, struct kld_symbol *all, uint32_t first)
{
	struct alias *aliases = kld_alloc(input->context,
	    &input->reader->scratch, input->symbols.count - first,
	    sizeof(*aliases));
	struct kld_node *tree = NULL;

	if (aliases == NULL)
		return false;
	for (uint32_t i = first; i < input->symbols.count; i++, aliases++) {
		const char *name = kld_symbol_name(&input->symbols, i);

		*aliases = (struct alias){
			{ .name = name, .key = kld_hash(name) }, &all[i]
		};
		kld_tree_add(&tree, &aliases->node);
	}
	for (uint32_t i = input->symbols.first_global; i < first; i++) {
		const char *name = kld_symbol_name(&input->symbols, i);
		const struct alias *alias = (const void *)kld_tree_find(tree,
		    kld_hash(name), name);

		if (alias != NULL && (all[i].flags & KLD_UNDEFINED)) {
			__builtin_memcpy(&all[i], alias->symbol, sizeof(*all));
			all[i].flags &= (uint16_t)~KLD_EXPORTED;
		}
	}
	return true;
}

/* The tables are copied with room for so many more symbols and bytes. */
KLD_NOINLINE bool
add_aliases(struct kld_input *input, size_t more_symbols, size_t more_bytes)
{
	struct kld_symbols *symbols = &input->symbols;
	const uint32_t count = symbols->count;
	struct kld_symbol *all;
	char *names;

	if (more_bytes > KLD_LIMIT(input->context, file_size, FILE_SIZE) ||
	    more_bytes / 2 > input->reader->source.size)
		return KLD_MALFORMED(input->context,
		    "its versioned names overlap in the file");
	if (!(all = kld_alloc(input->context, input->kept, count + more_symbols,
		  sizeof(*all))) ||
	    !(names = kld_alloc_zeros(input->context, input->kept, 1,
		  ++input->symbol_names_size + more_bytes + KLD_NAME_PADDING)))
		return false;
	symbols->all = __builtin_memcpy(all, symbols->all,
	    count * sizeof(*all));
	symbols->names = __builtin_memcpy(names, symbols->names,
	    input->symbol_names_size);
	for (uint32_t i = symbols->first_global; i < count; i++) {
		const char *version = default_version(symbols, i);

		if (version != NULL) {
			append_alias(input, all, names, i, version, "");
			append_alias(input, all, names, i, version,
			    version + 1);
		}
	}
	return bind_to_aliases(input, all, count) && kld_hash_globals(input);
}

KLD_STAGE bool
kld_add_default_versions(struct kld_input *input)
{
	const struct kld_symbols symbols = input->symbols;
	size_t more_symbols = 0, more_bytes = 0;

	if (KLD_CONFIG_FAST && !input->may_have_versions)
		return true;
	for (uint32_t i = symbols.first_global; i < symbols.count; i++) {
		if (default_version(&symbols, i) != NULL &&
		    more_bytes <= KLD_CEILING) {
			more_symbols += 2;
			more_bytes += 2 *
			    kld_length(kld_symbol_name(&symbols, i));
		}
	}
	return more_symbols == 0 ||
	    add_aliases(input, more_symbols, more_bytes);
}
