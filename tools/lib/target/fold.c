/*
 * Applying beforehand a relocation whose result does not depend on where the
 * module is loaded. It is applied for the least CPU that the module suits, so
 * the result is right on any other. One that would need a stub there is kept.
 */
#include "unit.h"

/* Fields of so many low bits see only an address's place in its page. */
#define PAGE_BITS 12U

static enum survey_state
state_by_formula(const struct survey *survey, const struct survey_site *site,
    const struct kld_howto *howto)
{
	if (survey->symbols[site->symbol].binding != SURVEY_OWN ||
	    kld_must_use_stub(howto,
		survey->symbols[site->symbol].symbol.flags) ||
	    !kld_takes_address(howto))
		return SITE_KEPT;
	if (site->subtrahend != 0)
		return survey->symbols[site->subtrahend].binding ==
			    SURVEY_OWN &&
			howto->origin == KLD_ORIGIN_ZERO ?
		    SITE_RIGID :
		    SITE_KEPT;
	if (howto->origin == KLD_ORIGIN_P || howto->origin == KLD_ORIGIN_P_END)
		return SITE_RIGID;
	if (kld_is_pc_relative(howto) ||
	    (howto->origin == KLD_ORIGIN_ZERO &&
		howto->range == KLD_RANGE_LOW && howto->bits <= PAGE_BITS))
		return SITE_AS_PLANNED;
	return SITE_KEPT;
}

/* Such a CPU is one with every feature, and so with every erratum. */
static bool
may_detour_on_some_cpu(const struct kld_howto *howto KLD_UNUSED,
    struct kld_fixup fixup KLD_UNUSED)
{
	fixup.features = ~0U;
	return cpu_may_detour(howto, &fixup);
}

KLD_STAGE bool
fold_site(struct survey *survey, struct survey_site *site)
{
	struct kld_linker *linker = &survey->load->linker;
	const struct kld_howto *howto = kld_howto(site->type);
	const struct kld_span span = kld_span_of(&linker->image, site->section);
	const struct kld_site checked = { howto,
		(kld_word_t)(site->addend -
		    linker->bindings->addresses[site->subtrahend]),
		site->section, site->offset, site->symbol, site->type };
	struct kld_fixup fixup = kld_fixup_at(linker, &span, &checked);

	/*
	 * A size has no other end, and so is as rigid as the field's own place.
	 */
	if (howto->operand == KLD_OPERAND_SIZE) {
		site->state = SITE_RIGID;
		site->symbol = 0;
		return kld_finish_site(linker, &span, &checked);
	}
	/*
	 * The symbol plays no part here, and its anchor would spoil the addend.
	 */
	if (howto->operand == KLD_OPERAND_GP)
		site->symbol = 0;
	site->state = state_by_formula(survey, site, howto);
	site->may_need_stub = kld_may_use_stub(howto, &fixup) ||
	    may_detour_on_some_cpu(howto, fixup);
	if (site->state != SITE_KEPT &&
	    (may_detour_on_some_cpu(howto, fixup) ||
		kld_apply_any(howto, &fixup) != KLD_APPLIED))
		site->state = SITE_KEPT;
	/* A branch that is settled within its section will want no stub. */
	if (kld_may_use_stub(howto, &fixup) &&
	    (site->state != SITE_RIGID ||
		survey->symbols[site->symbol].symbol.section !=
		    site->section) &&
	    kld_stub_reach(howto, fixup.features) < survey->reach)
		survey->reach = kld_stub_reach(howto, fixup.features);
	return true;
}
