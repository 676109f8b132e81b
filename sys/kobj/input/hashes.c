/*
 * The hashes of the global symbols' names, which serve every later search. A
 * build that does not care for speed keeps none.
 */
#include "input.h"

/*
 * A prelinked module keeps an undefined symbol's hash as its size. Its guard
 * symbol has none, and KLD_PORT_EXPORTS looks that one up too.
 */
KLD_STAGE bool
kld_has_stored_hashes(const struct kld_input *input)
{
	return KLD_CONFIG_FAST && kld_is_prelinked(input) &&
	    !kld_port_exports(input->context);
}

/* A name with an @ is rare, and may have a version. */
static KLD_COLD uint32_t
hash_versioned(struct kld_input *input, const char *name)
{
	input->may_have_versions = true;
	return (uint32_t)kld_hash(name);
}

KLD_INLINE void
fill_hashes(struct kld_input *input, uint32_t *next, bool some_are_stored)
{
	const struct kld_symbols symbols = input->symbols;
	const struct kld_symbol *symbol = symbols.all + symbols.first_global;

	for (; symbol != symbols.all + symbols.count; symbol++) {
		uint32_t hash;

		if (some_are_stored && (symbol->flags & KLD_UNDEFINED))
			hash = symbol->size;
		else if (!KLD_LIKELY(
			     kld_hash_unless(symbols.names + symbol->name, '@',
				 &hash)))
			hash = hash_versioned(input,
			    symbols.names + symbol->name);
		*next++ = hash;
	}
}

KLD_STAGE KLD_APART bool
kld_hash_globals(struct kld_input *input)
{
	struct kld_symbols *symbols = &input->symbols;
	uint32_t *hashes;

	if (!KLD_CONFIG_FAST || symbols->first_global == symbols->count)
		return true;
	symbols->hashes = hashes = kld_alloc(input->context, input->kept,
	    symbols->count - symbols->first_global, sizeof(*hashes));
	if (hashes == NULL)
		return false;
	if (kld_has_stored_hashes(input))
		fill_hashes(input, hashes, true);
	else
		fill_hashes(input, hashes, false);
	return true;
}
