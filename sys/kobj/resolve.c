/* One relocation of any type, in any situation: checked, then applied. */
#include "apply.h"

static inline struct kld_fixup
fixup_at(const struct kld_object *object, const struct kld_site *site)
{
	const struct kld_symbol *symbol = &object->symbols[site->symbol];
	kld_addr_t place = object->sections[site->section].address +
	    site->offset;

	return (struct kld_fixup){
		.bytes = kld_bytes_at(object, place),
		.place = (kld_word_t)place,
		.symbol = (kld_word_t)symbol->address,
		.addend = site->addend,
		.got = (kld_word_t)object->segments[KLD_RODATA].tail.address,
		.features = object->port->features,
		.function = symbol->flags & KLD_FUNCTION,
	};
}

/* Put in the fixup's symbol the part of the GOT that the formula takes. */
static int
refer_to_got(struct kld_object *object, const struct kld_site *site,
    struct kld_fixup *fixup, struct kld_route *route)
{
	int error = 0;

	if (site->howto->operand == KLD_OPERAND_SLOT_A) {
		fixup->symbol += fixup->addend;
		fixup->addend = 0;
	}
	if (site->howto->operand == KLD_OPERAND_GOT)
		route->address = fixup->got;
	else
		error = kld_got_slot(object, site->symbol, fixup->symbol,
		    route);
	fixup->symbol = route->address;
	fixup->function = false;
	return error;
}

/* A branch falls through, and a distance is zero. */
static void
refer_to_nothing(const struct kld_howto *howto, struct kld_fixup *fixup)
{
	if (howto->use == KLD_USE_JUMP || howto->use == KLD_USE_CALL) {
		kld_aim(howto, fixup, fixup->place + howto->size);
	} else {
		fixup->symbol = fixup->place;
		fixup->function = false;
	}
}

KLD_INLINE int
finish(struct kld_object *object, const struct kld_site *site)
{
	const struct kld_howto *howto = site->howto;
	unsigned state = object->symbols[site->symbol].state;
	struct kld_fixup fixup = fixup_at(object, site);
	struct kld_route route = { 0, true };
	enum kld_verdict verdict;
	int error = 0;

	if (KLD_HAS_LAZY_BINDING && state == KLD_WAITING) {
		error = kld_lazy_route(object, site->symbol, &route);
		kld_aim(howto, &fixup, route.address);
	} else if (howto->operand >= KLD_OPERAND_GOT) {
		error = refer_to_got(object, site, &fixup, &route);
	} else if (CPU_ABSENT_IS_PLACE && state == KLD_ABSENT &&
	    kld_is_pc_relative(howto)) {
		refer_to_nothing(howto, &fixup);
	}
	if (error || !route.ready)
		return error;
	if ((verdict = kld_apply_any(howto, &fixup)) == KLD_APPLIED)
		return 0;
	error = kld_divert(object, site, &fixup, &verdict);
	if (error || verdict == KLD_APPLIED)
		return error;
	return kld_explain(object, site, &fixup, verdict);
}

static bool
binds_lazily(const struct kld_object *object, const struct kld_site *site)
{
	return (object->flags & KLD_LAZY) && site->howto->use == KLD_USE_CALL &&
	    site->addend == kld_direct_addend(site->howto) &&
	    !(object->symbols[site->symbol].flags & KLD_OFFERED);
}

static int
defer(struct kld_object *object, const struct kld_site *site)
{
	struct kld_fixup fixup = fixup_at(object, site);
	struct kld_waiting *waiting = kld_pool_take(object,
	    &object->waiting_pool, sizeof(*waiting));

	if (waiting == NULL)
		return KLD_ENOMEM;
	*waiting = (struct kld_waiting){ NULL, *site };
	*object->last_waiting = waiting;
	object->last_waiting = &waiting->next;
	object->symbols[site->symbol].flags |= KLD_WANTED;
	return kld_claim(object, site, &fixup);
}

KLD_PER_TARGET int
kld_relocate_one(struct kld_object *object, uint32_t index,
    const struct kld_reloc *reloc, enum kld_addend_source addends)
{
	const struct kld_section *section = &object->sections[index];
	struct kld_site site = { kld_howto(reloc->type), reloc->offset, 0,
		index, reloc->symbol };
	unsigned state;

	if (site.symbol >= object->symbol_count)
		return kld_fail(object, KLD_ENOEXEC,
		    "%s+0x%lx: a relocation names symbol %u, "
		    "which does not exist",
		    section->name, (unsigned long)site.offset, site.symbol);
	if (site.howto == NULL)
		return kld_fail(object, KLD_ENOEXEC,
		    "%s+0x%lx: unknown relocation type %u against %s; "
		    "the manual lists the types that " CPU_NAME " has",
		    section->name, (unsigned long)site.offset, reloc->type,
		    kld_symbol_label(object, site.symbol));
	if (site.howto->size == 0)
		return 0;
	if (site.offset > section->size ||
	    site.howto->size > section->size - site.offset)
		return kld_fail_at(object, &site,
		    "the field is outside its section");
	site.addend = kld_addend(site.howto,
	    kld_bytes_at(object, section->address + site.offset), reloc->addend,
	    addends);

	state = object->symbols[site.symbol].state;
	if (state == KLD_DISCARDED)
		return kld_fail_at(object, &site,
		    "the symbol is in no section that is loaded");
	if (state == KLD_WAITING && !binds_lazily(object, &site))
		return defer(object, &site);
	return finish(object, &site);
}

/* Name each symbol that is missing, at its first use. */
static int
report_missing(struct kld_object *object)
{
	unsigned count = 0;

	for (const struct kld_waiting *w = object->waiting; w; w = w->next) {
		struct kld_symbol *symbol = &object->symbols[w->site.symbol];

		if (symbol->state == KLD_WAITING) {
			symbol->state = KLD_MISSING;
			kld_fail_at(object, &w->site, "undefined symbol");
			count++;
		}
	}
	if (count == 0)
		return 0;
	return kld_fail(object, KLD_ENOEXEC,
	    "%u symbol%s missing: neither the kernel nor a loaded module "
	    "defines %s; load or require the module that does",
	    count, count == 1 ? " is" : "s are", count == 1 ? "it" : "them");
}

/* Room for these has been claimed, and suffices for any sound file. */
KLD_PER_TARGET int
kld_relocate_waiting(struct kld_object *object)
{
	const struct kld_waiting *waiting = object->waiting;
	int error = report_missing(object);

	for (; error == 0 && waiting != NULL; waiting = waiting->next) {
		error = finish(object, &waiting->site);
		if (error == 0 && object->overflowed)
			error = kld_fail_at(object, &waiting->site,
			    "no room for its stub: its addend is odd, or "
			    "another relocation has changed the instruction");
	}
	return error;
}
