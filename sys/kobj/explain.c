/* Saying why a relocation failed. */
#include "apply.h"

static void
name_site(const struct kld_object *object, const struct kld_site *site)
{
	kld_print(object->port,
	    "%s: %s+0x%lx: " CPU_TYPE_PREFIX "%s against %s: ", object->name,
	    object->sections[site->section].name, (unsigned long)site->offset,
	    site->howto->name,
	    site->symbol ? kld_symbol_label(object, site->symbol) :
			   "no symbol");
}

KLD_PER_TARGET int
kld_fail_at(const struct kld_object *object, const struct kld_site *site,
    const char *cause)
{
	name_site(object, site);
	kld_print(object->port, "%s\n", cause);
	return KLD_ENOEXEC;
}

static const char *
remedy(const struct kld_howto *howto, enum kld_verdict verdict)
{
	if (verdict == KLD_MISALIGNED)
		return "align the symbol as the instruction needs";
	if (howto->operand >= KLD_OPERAND_SLOT)
		return "the GOT is too large or too far; build with -fPIC "
		       "rather than -fpic, or with a larger code model";
	if (howto->use == KLD_USE_JUMP)
		return "this branch cannot use a stub; use a longer one";
	if (howto->use != KLD_USE_PLAIN)
		return "no stub can serve this branch; branch to the start of "
		       "a function, or split the section";
	return "place the module nearer, or build it with -fPIC or a larger "
	       "code model";
}

KLD_PER_TARGET int
kld_explain(const struct kld_object *object, const struct kld_site *site,
    const struct kld_fixup *fixup, enum kld_verdict verdict)
{
	kld_word_t value = kld_value(site->howto, fixup);

	if (verdict == KLD_WRONG_MODE || verdict == KLD_FOREIGN_MODE)
		return kld_fail_at(object, site,
		    "this branch, on this CPU, cannot reach that instruction "
		    "set; build the module for this CPU and in one set");
	if (verdict == KLD_NEEDS_DETOUR)
		return kld_fail_at(object, site,
		    "no stub to avoid this CPU's erratum is in reach; "
		    "split the section");
	name_site(object, site);
	kld_print(object->port, "the value %s0x%lx is %s; %s\n",
	    kld_is_negative(value) ? "-" : "",
	    (unsigned long)kld_magnitude(value),
	    verdict == KLD_MISALIGNED ? "misaligned" : "out of range",
	    remedy(site->howto, verdict));
	return KLD_ENOEXEC;
}
