/* Saying why a relocation failed. */
#include "linker.h"

/* A symbol's name or, for want of one, its section's. */
static const char *
label_of(const struct kld_linker *linker, uint32_t index)
{
	const struct kld_symbols *symbols = &linker->bindings->symbols;
	const char *name = kld_symbol_name(symbols, index);

	if (!KLD_CONFIG_MESSAGES || *name != '\0')
		return name;
	if (index == 0)
		return "no symbol";
	return linker->section_names +
	    linker->image.chunks[symbols->all[index].section].name;
}

/* Fail with a message that begins with the site, and ends with a format. */
#define FAIL_AT(linker, site, cause, format, ...)                  \
	KLD_FAIL((linker)->image.context, cause,                   \
	    label_of(linker, (site)->symbol), "%s+0x%lx: " format, \
	    (linker)->section_names +                              \
		(linker)->image.chunks[(site)->section].name,      \
	    (unsigned long)(site)->offset, __VA_ARGS__)
#define TYPE_AND_SYMBOL CPU_TYPE_PREFIX "%s against %s: "

KLD_STAGE bool
kld_fail_at(const struct kld_linker *linker, const struct kld_site *site,
    enum kld_cause cause, const char *reason)
{
	return FAIL_AT(linker, site, cause, TYPE_AND_SYMBOL "%s",
	    kld_type_name(site->type), label_of(linker, site->symbol), reason);
}

KLD_STAGE bool
kld_refuse_type(const struct kld_linker *linker, const struct kld_site *site)
{
	if (!KLD_CONFIG_MESSAGES || kld_type_name(site->type) != NULL)
		return kld_fail_at(linker, site, KLD_CAUSE_TYPE,
		    KLD_REASON(kld_type_refusal(site->type)));
	return FAIL_AT(linker, site, KLD_CAUSE_TYPE,
	    "unknown relocation type %u against %s; "
	    "the manual lists the types that " CPU_NAME " has",
	    site->type, label_of(linker, site->symbol));
}

KLD_STAGE bool
kld_refuse_missing(const struct kld_linker *linker, const struct kld_site *site)
{
	return kld_fail_at(linker, site, KLD_CAUSE_MISSING,
	    KLD_REASON(linker->bindings->flags[site->symbol] & KLD_SOUGHT ?
		    "undefined symbol" :
		    "undefined symbol; it is hidden or protected, so only the "
		    "module itself can define it"));
}

static const char *
remedy(const struct kld_howto *howto, const struct kld_fixup *fixup,
    enum kld_verdict verdict)
{
	if (verdict == KLD_MISALIGNED)
		return "align the symbol as the instruction needs";
	if (kld_needs_slot(howto))
		return "the GOT is too large or too far; build with -fPIC "
		       "rather than -fpic, or with a larger code model";
	if (howto->use == KLD_USE_JUMP)
		return "this branch cannot use a stub; use a longer one";
	if (kld_may_use_stub(howto, fixup))
		return "no stub can serve this branch, or no landing pad can "
		       "reach it; branch to the start of a function, or split "
		       "the section";
	return "place the module nearer, or build it with -fPIC or a larger "
	       "code model";
}

KLD_STAGE bool
kld_refuse_verdict(const struct kld_linker *linker, const struct kld_site *site,
    const struct kld_fixup *fixup, enum kld_verdict verdict)
{
	kld_word_t value;

	if (!KLD_CONFIG_MESSAGES || verdict == KLD_WRONG_MODE ||
	    verdict == KLD_FOREIGN_MODE)
		return kld_fail_at(linker, site, KLD_CAUSE_RANGE,
		    KLD_REASON("this branch, on this CPU, cannot reach that "
			       "instruction set; build the module for this CPU "
			       "and in one set"));
	if (verdict == KLD_NEEDS_DETOUR)
		return kld_fail_at(linker, site, KLD_CAUSE_RANGE,
		    "no stub to avoid this CPU's erratum is in reach; "
		    "split the section");
	value = kld_value(site->howto, fixup);
	return FAIL_AT(linker, site, KLD_CAUSE_RANGE,
	    TYPE_AND_SYMBOL "the value %s0x%lx is %s; %s",
	    kld_type_name(site->type), label_of(linker, site->symbol),
	    kld_is_negative(value) ? "-" : "",
	    (unsigned long)kld_magnitude(value),
	    verdict == KLD_MISALIGNED ? "misaligned" : "out of range",
	    remedy(site->howto, fixup, verdict));
}
