/* One relocation of any type, in any situation: checked, and then applied. */
#include "../support/text.h"
#include "linker.h"

KLD_STAGE bool
kld_check_symbols(const struct kld_linker *linker, const struct kld_span *span,
    const struct kld_reloc *reloc)
{
	uint32_t count = linker->bindings->symbols.count;

	return (reloc->symbol < count &&
		   (!CPU_COMBINES || reloc->subtrahend < count)) ||
	    KLD_MALFORMED(linker->image.context,
		"%s+0x%lx: a relocation names a symbol that does not exist",
		linker->section_names + linker->image.chunks[span->index].name,
		(unsigned long)reloc->offset);
}

KLD_STAGE bool
kld_check_field(const struct kld_linker *linker, const struct kld_span *span,
    const struct kld_site *site, kld_word_t offset)
{
	size_t left = span->size - site->offset;

	return (offset < span->size &&
		   cpu_field_size(site->howto, span->bytes + offset, left) <=
		       left) ||
	    kld_fail_at(linker, site, KLD_CAUSE_MALFORMED,
		KLD_REASON("the field is outside its section"));
}

KLD_STAGE bool
kld_check_site(const struct kld_linker *linker, const struct kld_span *span,
    const struct kld_reloc *reloc, enum kld_addend_source addends,
    struct kld_site *site)
{
	const struct kld_howto *howto = kld_howto(reloc->type);

	*site = (struct kld_site){ howto, 0, span->index,
		(uint32_t)reloc->offset, reloc->symbol, reloc->type };
	if (!kld_check_symbols(linker, span, reloc))
		return false;
	if (howto == NULL) {
		kld_refuse_type(linker, site);
		return false;
	}
	if (howto->size == 0)
		return true;
	if (!kld_check_field(linker, span, site, reloc->offset))
		return false;
	site->addend = kld_addend(howto, span->bytes + site->offset,
	    reloc->addend, addends);
	return true;
}

KLD_STAGE bool
kld_check_loaded(const struct kld_linker *linker, const struct kld_site *site)
{
	return !(linker->bindings->flags[site->symbol] & KLD_NOT_LOADED) ||
	    kld_fail_at(linker, site, KLD_CAUSE_SYMBOL,
		KLD_REASON("the symbol is in no section that is loaded"));
}

KLD_STAGE struct kld_fixup
kld_fixup_at(const struct kld_linker *linker, const struct kld_span *span,
    const struct kld_site *site)
{
	const struct kld_bindings *bindings = linker->bindings;

	return (struct kld_fixup){
		.bytes = span->bytes + site->offset,
		.place = span->address + site->offset,
		.symbol = (kld_word_t)bindings->addresses[site->symbol],
		.addend = site->addend,
		.got = kld_got_address(&linker->image),
		.offset = site->offset,
		.type = site->type,
		.features = linker->image.features,
		.function = bindings->flags[site->symbol] & KLD_FUNCTION,
	};
}

KLD_STAGE struct kld_memo *
kld_memo_of(struct kld_linker *linker, uint32_t symbol)
{
	const struct kld_symbols *symbols = &linker->bindings->symbols;

	if (linker->memos == NULL &&
	    !(linker->memos = kld_alloc_zeros(linker->image.context,
		  linker->image.scratch, symbols->count - symbols->first_global,
		  sizeof(*linker->memos))))
		return NULL;
	return &linker->memos[symbol - symbols->first_global];
}

KLD_INLINE bool
means_got_itself(const struct kld_linker *linker, const struct kld_site *site)
{
	return CPU_GOT_IS_OWN_SLOT && kld_is_pc_relative(site->howto) &&
	    __builtin_strcmp(kld_symbol_name(&linker->bindings->symbols,
				 site->symbol),
		"_GLOBAL_OFFSET_TABLE_") == 0;
}

/*
 * For an operand that is not the symbol's address, put it in that one's place.
 */
static enum kld_route
find_operand(struct kld_linker *linker, const struct kld_site *site,
    struct kld_fixup *fixup)
{
	const struct kld_howto *howto = site->howto;

	fixup->function = false;
	if (CPU_HAS_OPERAND(SIZE) && howto->operand == KLD_OPERAND_SIZE) {
		const struct kld_symbol *symbol =
		    &linker->bindings->symbols.all[site->symbol];

		fixup->symbol = symbol->size;
		if (!(symbol->flags & KLD_UNDEFINED))
			return KLD_ROUTED;
		kld_fail_at(linker, site, KLD_CAUSE_SYMBOL,
		    KLD_REASON("the size of an import is not known; "
			       "export a variable that holds it"));
		return KLD_ROUTE_FAILED;
	}
	if (KLD_CONFIG_GOT && kld_needs_slot(howto) &&
	    !means_got_itself(linker, site))
		return kld_route_slot(&linker->image, site, fixup);
	fixup->symbol = fixup->got +
	    (howto->operand == KLD_OPERAND_GP ? CPU_GP_OFFSET : 0);
	return KLD_ROUTED;
}

/* A branch falls through, and a distance is zero. */
static void
refer_to_nothing(const struct kld_howto *howto, struct kld_fixup *fixup)
{
	if (howto->use == KLD_USE_JUMP || kld_is_call(howto, fixup)) {
		kld_aim(howto, fixup, fixup->place + howto->size);
	} else {
		fixup->symbol = fixup->place;
		fixup->function = false;
	}
}

/*
 * The walker can send later calls to this stub by itself, if nothing but the
 * symbol and the type led to it.
 */
KLD_INLINE bool
remember_stub(struct kld_linker *linker, const struct kld_site *site,
    kld_word_t stub)
{
	const struct kld_pool *pool = &linker->image.pools[KLD_STUB_POOL];
	unsigned flags = linker->bindings->flags[site->symbol];
	struct kld_memo *memo;

	if (!(flags & KLD_IMPORTED) || site->howto->use != KLD_USE_CALL ||
	    site->addend != kld_direct_addend(site->howto) ||
	    (CPU_MODE_BIT != 0 && !(flags & KLD_FUNCTION)) ||
	    stub - pool->address >= pool->room)
		return true;
	if ((memo = kld_memo_of(linker, site->symbol)) == NULL)
		return false;
	memo->stub = (uint32_t)(stub - pool->address);
	memo->type = site->howto->type;
	return true;
}

/* An image that has overflowed a pool is thrown away, so that is no failure. */
KLD_STAGE bool
kld_finish_site(struct kld_linker *linker, const struct kld_span *span,
    const struct kld_site *site)
{
	const struct kld_howto *howto = site->howto;
	unsigned flags = linker->bindings->flags[site->symbol];
	struct kld_fixup fixup = kld_fixup_at(linker, span, site);
	enum kld_route route = KLD_ROUTED;
	enum kld_verdict verdict;

	if (KLD_HAS_LAZY_BINDING && (flags & KLD_PENDING))
		route = kld_route_lazily(&linker->image, linker->bindings, site,
		    &fixup);
	else if (KLD_HAS_OTHER_OPERANDS && !kld_takes_address(howto))
		route = find_operand(linker, site, &fixup);
	else if (CPU_ABSENT_IS_PLACE && (flags & KLD_ABSENT) &&
	    kld_is_pc_relative(howto))
		refer_to_nothing(howto, &fixup);
	if (route != KLD_ROUTED)
		return route == KLD_NO_ROOM;
	verdict = kld_must_use_stub(howto, flags) ?
	    KLD_OUT_OF_RANGE :
	    kld_apply_any(howto, &fixup);
	if (verdict == KLD_APPLIED)
		return true;
	route = kld_route_branch(&linker->image, linker->bindings, site, &fixup,
	    verdict);
	if (route == KLD_NO_ROOM || route == KLD_ROUTE_FAILED)
		return route == KLD_NO_ROOM;
	if (route == KLD_ROUTED &&
	    (verdict = kld_apply_any(howto, &fixup)) == KLD_APPLIED)
		return !KLD_FOLDS_ALL ||
		    remember_stub(linker, site,
			fixup.symbol & ~(kld_word_t)CPU_MODE_BIT);
	return kld_refuse_verdict(linker, site, &fixup, verdict);
}

/* Constructors run before .init goes, and an unwinder only compares. */
KLD_STAGE void
kld_note_init_use(struct kld_linker *linker, const struct kld_site *site)
{
	const struct kld_chunk *chunk = &linker->image.chunks[site->section];

	if ((chunk->symbol_flags & KLD_IN_INIT) ||
	    chunk->role == KLD_CONSTRUCTORS || chunk->role == KLD_LINK_ORDER ||
	    kld_has_stem(linker->section_names + chunk->name, ".eh_frame") ||
	    cpu_is_unwind_table(linker->section_names + chunk->name))
		return;
	linker->init_use |= kld_is_text(chunk->segment) ?
	    KLD_INIT_USED_BY_CODE :
	    KLD_INIT_USED_BY_DATA;
}

static bool
binds_lazily(const struct kld_linker *linker, const struct kld_span *span,
    const struct kld_site *site)
{
	const unsigned reference = KLD_UNDEFINED | KLD_SOUGHT;
	struct kld_fixup fixup;

	if (!KLD_HAS_LAZY_BINDING || !(linker->image.context->flags & KLD_LAZY))
		return false;
	fixup = kld_fixup_at(linker, span, site);
	return kld_is_call(site->howto, &fixup) &&
	    site->addend == kld_direct_addend(site->howto) &&
	    (linker->bindings->flags[site->symbol] & reference) == reference;
}

static bool
subtract(const struct kld_linker *linker, struct kld_site *site,
    uint32_t symbol)
{
	const struct kld_bindings *bindings = linker->bindings;

	site->addend -= (kld_word_t)bindings->addresses[symbol];
	if (!(bindings->flags[symbol] & (KLD_PENDING | KLD_NOT_LOADED)))
		return true;
	site->symbol = symbol;
	return kld_fail_at(linker, site, KLD_CAUSE_SYMBOL,
	    KLD_REASON("a symbol that is subtracted must be loaded, and be "
		       "this module's or the kernel's"));
}

KLD_STAGE bool
kld_relocate_one(struct kld_linker *linker, const struct kld_span *span,
    const struct kld_reloc *reloc, enum kld_addend_source addends)
{
	struct kld_site site;
	unsigned flags;

	if (!kld_check_site(linker, span, reloc, addends, &site))
		return false;
	if (site.howto->size == 0)
		return true;
	if (CPU_COMBINES && !subtract(linker, &site, reloc->subtrahend))
		return false;
	flags = linker->bindings->flags[site.symbol];
	if (!kld_check_loaded(linker, &site) ||
	    !kld_review(linker, span, &site))
		return false;
	if (!KLD_CONFIG_GOT && KLD_HAS_GOT_ROWS && kld_uses_got(site.howto))
		return KLD_LEFT_OUT(linker->image.context, "a GOT");
	if (KLD_CONFIG_FREE_INIT && linker->watches_init &&
	    (flags & KLD_IN_INIT))
		kld_note_init_use(linker, &site);
	if (!(flags & KLD_PENDING) || binds_lazily(linker, span, &site))
		return kld_finish_site(linker, span, &site);
	return KLD_CONFIG_PENDING ? kld_defer(linker, span, &site) :
				    kld_refuse_missing(linker, &site);
}
