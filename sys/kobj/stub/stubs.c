/*
 * Which relocations go through a stub or a GOT slot, and through which.
 *
 * All branches to one destination from one instruction set share the stub that
 * follows the text, if they reach it. Those that do not share one in an island.
 */
#include "stub.h"

/* The bits of a symbol's byte that say what has been reserved for it. */
#define RESERVED_SLOT 0x1U
#define RESERVED_STUB 0x2U /* shifted left by the instruction set */

/* Find or write an entry, and give its address. The pool may be NULL. */
static enum kld_route
enter(struct kld_image *image, struct kld_pool *pool,
    const struct kld_stub_kind *kind, uint32_t symbol, kld_word_t *address)
{
	struct kld_entry *entry;
	bool fresh;

	if (!pool ||
	    !(entry = kld_pool_entry(image, pool, kind, *address, &fresh)))
		return KLD_ROUTE_FAILED;
	if (kld_has_overflowed(pool))
		return KLD_NO_ROOM;
	if (fresh) {
		entry->symbol = symbol;
		kind->write(&(struct kld_stub){ kld_entry_bytes(pool, entry),
		    (kld_word_t)entry->address, *address, image->features });
	}
	*address = (kld_word_t)entry->address;
	return KLD_ROUTED;
}

static void
write_slot(const struct kld_stub *slot)
{
	kld_put(slot->bytes, KLD_WORD, slot->destination);
}

KLD_INLINE bool
is_rounded(const struct kld_howto *howto)
{
	return CPU_HAS_OPERAND(SLOT_HA) &&
	    howto->operand == KLD_OPERAND_SLOT_HA;
}

KLD_STAGE enum kld_route
kld_route_slot(struct kld_image *image, const struct kld_site *site,
    struct kld_fixup *fixup)
{
	static const struct kld_stub_kind slot = { "slot", KLD_WORD,
		write_slot };

	if (site->howto->operand == KLD_OPERAND_SLOT_A ||
	    is_rounded(site->howto)) {
		fixup->symbol += fixup->addend;
		fixup->addend = 0;
	}
	if (is_rounded(site->howto))
		fixup->symbol = (fixup->symbol + 0x8000) >> 16 << 16;
	return enter(image, &image->pools[KLD_GOT_POOL % KLD_POOLS], &slot,
	    site->symbol, &fixup->symbol);
}

KLD_INLINE struct kld_pool *
pool_for(struct kld_image *image, const struct kld_site *site,
    const struct kld_fixup *fixup)
{
	return kld_pool_near(image, site->section, fixup->place,
	    kld_stub_reach(site->howto, fixup->features));
}

/*
 * A stub branches indirectly, where the compiler foresaw only direct calls.
 * Code that other modules can see has been given a pad by the compiler.
 */
static enum kld_route
land_on_pad(struct kld_image *image, const struct kld_bindings *bindings,
    const struct kld_site *site, kld_word_t *destination)
{
	uint32_t section = bindings->symbols.all[site->symbol].section;
	const struct kld_chunk *home = &image->chunks[section];
	const kld_word_t code = *destination;
	kld_addr_t offset = code - home->address;
	kld_addr_t reach = cpu_reach(0) - CPU_STUB_SIZE;
	const struct kld_stub_kind *pad;
	enum kld_route route;

	if (!kld_is_text(home->segment) ||
	    (bindings->flags[site->symbol] & (KLD_IMPORTED | KLD_SOUGHT)) ||
	    offset >= home->size || offset + CPU_PAD_SIZE > home->size ||
	    !(pad = cpu_landing_pad(kld_chunk_bytes(image, home) + offset)))
		return KLD_ROUTED;
	route = enter(image, kld_pool_near(image, section, code, reach), pad,
	    site->symbol, destination);
	if (route == KLD_ROUTED && kld_magnitude(*destination - code) > reach)
		return KLD_NO_ROUTE;
	return route;
}

/* Run one instruction in a stub of its own, which branches back. */
static enum kld_route
detour(struct kld_image *image, const struct kld_site *site,
    struct kld_fixup *fixup)
{
	struct kld_pool *pool = pool_for(image, site, fixup);
	kld_word_t address = fixup->place;
	const struct kld_stub_kind *kind = cpu_detour_kind();
	enum kld_route route = kind ?
	    enter(image, pool, kind, site->symbol, &address) :
	    KLD_NO_ROUTE;

	if (route == KLD_ROUTED &&
	    !cpu_detour(fixup, pool->bytes + (address - pool->address),
		address))
		return KLD_NO_ROUTE;
	return route;
}

/* A stub may change a register, which a branch within a function forbids. */
KLD_INLINE bool
leaves_function(const struct kld_bindings *bindings,
    const struct kld_site *site)
{
	if (CPU_CALL_REGION != 0)
		return (bindings->flags[site->symbol] &
			   (KLD_IMPORTED | KLD_BY_STUB)) ||
		    bindings->symbols.all[site->symbol].section == 0;
	return (bindings->flags[site->symbol] &
		   (KLD_FUNCTION | KLD_IMPORTED)) ||
	    bindings->symbols.all[site->symbol].section != site->section;
}

/*
 * The stub after the text, if there is one and a branch from afar reaches it.
 */
static bool
aim_at_main_stub(struct kld_image *image, const struct kld_howto *howto,
    struct kld_fixup *fixup, const struct kld_stub_kind *kind,
    kld_word_t destination)
{
	struct kld_pool *pool = &image->pools[KLD_STUB_POOL];
	const struct kld_entry *stub = kld_pool_find(pool, kind, destination);

	if (stub == NULL || kld_has_overflowed(pool) ||
	    !kld_stub_is_in_reach(howto, fixup, (kld_word_t)stub->address))
		return false;
	kld_aim(howto, fixup, (kld_word_t)stub->address);
	return true;
}

KLD_STAGE enum kld_route
kld_route_branch(struct kld_image *image, const struct kld_bindings *bindings,
    const struct kld_site *site, struct kld_fixup *fixup,
    enum kld_verdict verdict)
{
	const struct kld_howto *howto = site->howto;
	kld_word_t destination = fixup->symbol;
	const struct kld_stub_kind *kind;
	struct kld_pool *pool;
	enum kld_route route;

	if (CPU_DETOURS && verdict == KLD_NEEDS_DETOUR)
		return detour(image, site, fixup);
	if ((verdict != KLD_OUT_OF_RANGE && verdict != KLD_WRONG_MODE) ||
	    !kld_may_use_stub(howto, fixup) ||
	    !leaves_function(bindings, site) ||
	    (howto->use == KLD_USE_MAYBE_CALL &&
		!kld_is_text(image->chunks[site->section].segment)))
		return KLD_NO_ROUTE;
	if (howto->use != KLD_USE_PLT)
		destination = cpu_destination(howto, fixup);
	if ((kind = cpu_stub_kind(howto, fixup, destination)) == NULL)
		return KLD_NO_ROUTE;
	if (CPU_PAD_SIZE != 0 &&
	    (route = land_on_pad(image, bindings, site, &destination)) !=
		KLD_ROUTED)
		return route;
	pool = pool_for(image, site, fixup);
	if (KLD_CONFIG_RELAYOUT && pool != NULL &&
	    pool != &image->pools[KLD_STUB_POOL] &&
	    aim_at_main_stub(image, howto, fixup, kind, destination))
		return KLD_ROUTED;
	route = enter(image, pool, kind, site->symbol, &destination);
	if (route == KLD_ROUTED)
		kld_aim(howto, fixup, destination);
	return route;
}

/* Add to what a pool has reserved, unless a bit says that the symbol has. */
static void
reserve_once(struct kld_pool *pool, uint32_t size, unsigned char *reserved,
    unsigned bit)
{
	if (!(*reserved & bit) && pool->reserved < KLD_CEILING)
		pool->reserved += size;
	*reserved |= (unsigned char)bit;
}

KLD_STAGE bool
kld_reserve(struct kld_image *image, const struct kld_site *site,
    struct kld_fixup *fixup, unsigned char *reserved)
{
	const struct kld_howto *howto = site->howto;
	bool shared = howto->operand == KLD_OPERAND_SLOT || site->addend == 0;
	bool branch = kld_may_use_stub(howto, fixup);
	struct kld_pool *pool;

	if (KLD_CONFIG_GOT && kld_needs_slot(howto))
		reserve_once(&image->pools[KLD_GOT_POOL % KLD_POOLS], KLD_WORD,
		    reserved, shared && !is_rounded(howto) ? RESERVED_SLOT : 0);
	if (!branch && !cpu_may_detour(howto, fixup))
		return true;
	if ((pool = pool_for(image, site, fixup)) == NULL)
		return false;
	/* Branches to the symbol itself, in their own mode, share a stub. */
	fixup->symbol = 0;
	fixup->function = false;
	shared = branch && pool == &image->pools[KLD_STUB_POOL] &&
	    cpu_destination(howto, fixup) == cpu_mode(howto);
	reserve_once(pool, cpu_stub_size(image->features), reserved,
	    shared ? RESERVED_STUB << cpu_mode(howto) : 0);
	return true;
}
