/* Stubs and GOT slots: which are needed, and where. Handlers fill them. */
#include "apply.h"

/* Find or write an area's one entry of a kind for a destination. */
static int
route_through(struct kld_object *object, struct kld_area *area,
    const struct kld_stub_kind *kind, uint32_t symbol, kld_word_t destination,
    struct kld_route *route)
{
	struct kld_entry *entry;
	bool fresh;

	if (area == NULL)
		return KLD_ENOMEM;
	entry = kld_enter(object, area, kind->name, kind->size, destination,
	    &fresh);
	if (entry == NULL)
		return KLD_ENOMEM;
	route->address = (kld_word_t)entry->address;
	route->ready = !kld_area_overflows(area);
	if (!fresh)
		return 0;
	entry->symbol = symbol;
	if (route->ready)
		kind->write(
		    &(struct kld_stub){ kld_bytes_at(object, entry->address),
			route->address, destination, object->port->features });
	else
		object->overflowed = true;
	return 0;
}

static void
write_slot(const struct kld_stub *slot)
{
	kld_put(slot->bytes, sizeof(kld_word_t), slot->destination);
}

KLD_PER_TARGET int
kld_got_slot(struct kld_object *object, uint32_t symbol, kld_word_t value,
    struct kld_route *route)
{
	static const struct kld_stub_kind slot = { "slot", sizeof(kld_word_t),
		write_slot };

	return route_through(object, &object->segments[KLD_RODATA].tail, &slot,
	    symbol, value, route);
}

/*
 * Where stubs go for a branch: after the text or, in a module too large for
 * that, in an island at the nearer end of the branch's own section.
 */
static inline struct kld_area *
area_near(struct kld_object *object, unsigned index, kld_addr_t place,
    kld_addr_t reach)
{
	struct kld_area *home = &object->segments[KLD_TEXT].tail;
	kld_addr_t farthest = place < home->address ?
	    home->address + home->room - place :
	    place - home->address;

	if (farthest < reach || !kld_is_text(object->sections[index].segment))
		return home;
	return kld_island_near(object, index, place);
}

/* The margin covers the bias, and the stub's own length. */
KLD_INLINE struct kld_area *
area_for(struct kld_object *object, const struct kld_site *site,
    const struct kld_fixup *fixup)
{
	kld_addr_t reach = cpu_reach(fixup->features);

	if (site->howto->use != KLD_USE_PLAIN)
		reach = 1UL
		    << (cpu_branch_bits(site->howto, fixup->features) - 1);
	return area_near(object, site->section, fixup->place,
	    reach - CPU_STUB_SIZE);
}

#ifdef CPU_HAS_LANDING_PADS
/*
 * A stub branches indirectly, where the compiler foresaw only direct calls.
 * Code that other modules can see has been given a pad by the compiler.
 */
static int
land_on_pad(struct kld_object *object, const struct kld_site *site,
    kld_word_t *destination)
{
	const struct kld_symbol *symbol = &object->symbols[site->symbol];
	const struct kld_section *home = &object->sections[symbol->section];
	kld_addr_t offset = *destination - home->address;
	kld_addr_t reach = cpu_reach(0) - CPU_STUB_SIZE;
	const struct kld_stub_kind *pad;
	struct kld_route route;
	int error;

	if (!kld_is_text(home->segment) || (symbol->flags & KLD_WANTED) ||
	    offset >= home->size || home->size - offset < CPU_PAD_SIZE ||
	    (pad = cpu_landing_pad(kld_bytes_at(object, *destination))) == NULL)
		return 0;
	error = route_through(object,
	    area_near(object, symbol->section, *destination, reach), pad,
	    site->symbol, *destination, &route);
	if (error || !route.ready)
		return error;
	if (kld_magnitude(route.address - *destination) > reach)
		return kld_fail_at(object, site,
		    "no landing pad can reach it; split its section");
	*destination = route.address;
	return 0;
}
#else
#define land_on_pad(object, site, destination) 0
#endif

#ifdef CPU_HAS_DETOURS
/* Run one instruction in a stub of its own, which branches back. */
static int
detour(struct kld_object *object, const struct kld_site *site,
    struct kld_fixup *fixup, enum kld_verdict *verdict)
{
	struct kld_route route;
	int error = route_through(object, area_for(object, site, fixup),
	    cpu_detour_kind(), site->symbol, fixup->place, &route);

	if (error || !route.ready)
		*verdict = KLD_APPLIED;
	else if (cpu_detour(fixup, kld_bytes_at(object, route.address),
		     route.address))
		*verdict = kld_apply_any(site->howto, fixup);
	return error;
}
#else
#define cpu_may_detour(howto, fixup)	     false
#define detour(object, site, fixup, verdict) 0
#endif

/* A stub may change a register, which a branch within a function forbids. */
static bool
may_use_stub(const struct kld_object *object, const struct kld_site *site)
{
	const struct kld_symbol *symbol = &object->symbols[site->symbol];

	return site->howto->use >= KLD_USE_CALL &&
	    ((symbol->flags & KLD_FUNCTION) ||
		symbol->section != site->section);
}

/*
 * Try a stub for a relocation that could not be applied, and update the
 * verdict. One whose area overflows counts as applied, for the time being.
 */
KLD_PER_TARGET int
kld_divert(struct kld_object *object, const struct kld_site *site,
    struct kld_fixup *fixup, enum kld_verdict *verdict)
{
	const struct kld_howto *howto = site->howto;
	struct kld_symbol *symbol = &object->symbols[site->symbol];
	kld_word_t destination = fixup->symbol;
	const struct kld_stub_kind *kind;
	struct kld_route route;
	int error;

	if (*verdict == KLD_NEEDS_DETOUR)
		return detour(object, site, fixup, verdict);
	if ((*verdict != KLD_OUT_OF_RANGE && *verdict != KLD_WRONG_MODE) ||
	    !may_use_stub(object, site))
		return 0;
	if (howto->use == KLD_USE_CALL)
		destination = cpu_destination(howto, fixup);
	if ((kind = cpu_stub_kind(howto, fixup, destination)) == NULL)
		return 0;
	if ((error = land_on_pad(object, site, &destination)) != 0)
		return error;
	error = route_through(object, area_for(object, site, fixup), kind,
	    site->symbol, destination, &route);
	if (error || !route.ready) {
		*verdict = KLD_APPLIED;
		return error;
	}
	/*
	 * Where a symbol is no function, each branch decides on the mode. A
	 * stub for .init text may be freed with it.
	 */
	if (symbol->state == KLD_IMPORTED &&
	    object->sections[site->section].segment != KLD_INIT_TEXT &&
	    fixup->addend == kld_direct_addend(howto) &&
	    (CPU_MODE_BIT == 0 || fixup->function)) {
		symbol->stub =
		    (uint32_t)(route.address - object->memory.address) |
		    cpu_mode(howto);
		symbol->flags |= KLD_HAS_STUB;
	}
	kld_aim(howto, fixup, route.address);
	*verdict = kld_apply_any(howto, fixup);
	return 0;
}

/* Add to an area's claims, unless a flag says that the symbol has. */
static void
claim_once(struct kld_area *area, size_t size, struct kld_symbol *symbol,
    unsigned flag)
{
	if (!(symbol->flags & flag))
		area->claimed += size;
	symbol->flags |= (unsigned char)flag;
}

/* Keep all the room that a waiting relocation may need at affix. */
KLD_PER_TARGET int
kld_claim(struct kld_object *object, const struct kld_site *site,
    struct kld_fixup *fixup)
{
	const struct kld_howto *howto = site->howto;
	struct kld_symbol *symbol = &object->symbols[site->symbol];
	bool shared = howto->operand == KLD_OPERAND_SLOT || site->addend == 0;
	struct kld_area *area;

	if (howto->operand >= KLD_OPERAND_SLOT)
		claim_once(&object->segments[KLD_RODATA].tail,
		    sizeof(kld_word_t), symbol, shared ? KLD_CLAIMED_SLOT : 0);
	if (CPU_STUB_SIZE == 0 ||
	    (howto->use < KLD_USE_CALL && !cpu_may_detour(howto, fixup)))
		return 0;
	if ((area = area_for(object, site, fixup)) == NULL)
		return KLD_ENOMEM;
	/* Branches to the symbol itself, in their own mode, share a stub. */
	fixup->symbol = 0;
	fixup->function = false;
	shared = area == &object->segments[KLD_TEXT].tail &&
	    howto->use >= KLD_USE_CALL &&
	    cpu_destination(howto, fixup) == cpu_mode(howto);
	claim_once(area, CPU_STUB_SIZE, symbol,
	    shared ? KLD_CLAIMED_STUB << cpu_mode(howto) : 0);
	return 0;
}
