/* Relocations that wait for affix, when other modules' symbols are known. */
#include "linker.h"

/* Addresses cannot change at affix, so room for its worst case is kept now. */
KLD_STAGE KLD_OWN_FRAME bool
kld_defer(struct kld_linker *linker, const struct kld_span *span,
    const struct kld_site *site)
{
	struct kld_fixup fixup = kld_fixup_at(linker, span, site);
	struct kld_memo *memo = kld_memo_of(linker, site->symbol);
	struct kld_pending *pending;

	if (memo == NULL ||
	    !(pending = kld_take(linker->image.context, &linker->pending_slab,
		  sizeof(*pending))))
		return false;
	*pending = (struct kld_pending){ NULL, *site };
	if (linker->last_pending != NULL)
		linker->last_pending->next = pending;
	else
		linker->first_pending = pending;
	linker->last_pending = pending;
	linker->bindings->flags[site->symbol] |= KLD_NEEDED;
	/* Meanwhile a pointer to a definition leads to the module's own. */
	if (kld_is_data(site->howto) && kld_takes_address(site->howto) &&
	    !(linker->bindings->flags[site->symbol] & KLD_UNDEFINED) &&
	    !kld_may_use_stub(site->howto, &fixup))
		(void)kld_apply_any(site->howto, &fixup);
	return kld_reserve(&linker->image, site, &fixup, &memo->reserved);
}

/* Name each symbol that is missing, at its first use. */
static bool
check_none_missing(const struct kld_linker *linker)
{
	const unsigned missing = KLD_PENDING | KLD_NEEDED;
	unsigned count = 0;

	for (const struct kld_pending *p = linker->first_pending; p != NULL;
	     p = p->next) {
		uint16_t *flags = &linker->bindings->flags[p->site.symbol];

		if ((*flags & missing) != missing)
			continue;
		*flags &= (uint16_t)~KLD_NEEDED;
		if (count++ < KLD_MOST_MESSAGES)
			kld_refuse_missing(linker, &p->site);
	}
	return count == 0 ||
	    KLD_FAIL(linker->image.context, KLD_CAUSE_MISSING, NULL,
		"%u symbol%s missing: neither the kernel nor a loaded module "
		"defines %s; load or require the module that does",
		count, count == 1 ? " is" : "s are",
		count == 1 ? "it" : "them");
}

/* The room that was reserved suffices for any sound file. */
KLD_STAGE bool
kld_relocate_pending(struct kld_linker *linker)
{
	if (!check_none_missing(linker))
		return false;
	for (const struct kld_pending *p = linker->first_pending; p != NULL;
	     p = p->next) {
		struct kld_span span = kld_span_of(&linker->image,
		    p->site.section);

		/* Another relocation may have changed a field's size since. */
		if ((CPU_VARIABLE_FIELDS &&
			!kld_check_field(linker, &span, &p->site,
			    p->site.offset)) ||
		    !kld_finish_site(linker, &span, &p->site))
			return false;
		if (linker->image.overflowed)
			return kld_fail_at(linker, &p->site, KLD_CAUSE_RANGE,
			    KLD_REASON(
				"no room for its stub: its addend is odd, "
				"or another relocation has changed the "
				"instruction"));
	}
	return true;
}
