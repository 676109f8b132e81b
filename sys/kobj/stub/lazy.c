/*
 * Binding a call on its first use. The call goes to a stub, which jumps
 * through a slot in data. At first the slot leads back into the stub, which
 * calls the binder and then jumps through the slot again.
 */
#include "../symbol/bind.h"
#include "../symbol/scope.h"
#include "stub.h"

/* All that the binder needs for one symbol. It lasts as long as the object. */
struct lazy_call {
	struct kld_bindings *bindings;
	unsigned char *slot;
	uint32_t symbol;
};

/* A module may be loading meanwhile, so the search is made under the lock. */
static bool
try_to_bind(struct kld_context *context, const struct lazy_call *call)
{
	struct kld_bindings *bindings = call->bindings;
	const uint16_t *flags = &bindings->flags[call->symbol];
	bool no_error;

	kld_lock(context->port, true);
	no_error = (*flags & KLD_IMPORTED) ||
	    kld_bind_module(context, bindings, call->symbol);
	kld_lock(context->port, false);
	return (*flags & KLD_IMPORTED) ||
	    (no_error &&
		KLD_FAIL(context, KLD_CAUSE_MISSING,
		    kld_symbol_name(&bindings->symbols, call->symbol),
		    "cannot bind a lazy call to %s: undefined symbol; "
		    "load the module that defines it",
		    kld_symbol_name(&bindings->symbols, call->symbol)));
}

static void
bind_on_first_use(struct kld_context *context, const struct lazy_call *call)
{
	const struct kld_bindings *bindings = call->bindings;
	const struct kld_port *port = context->port;

	while (!try_to_bind(context, call))
		port->unbound(port->cookie, kld_object_of(context),
		    kld_symbol_name(&bindings->symbols, call->symbol));
	kld_put(call->slot, KLD_WORD,
	    (kld_word_t)bindings->addresses[call->symbol] + CPU_LAZY_ENTRY);
}

static bool
write_lazy_pair(struct kld_image *image, const struct lazy_call *model,
    const struct kld_entry *stub, const struct kld_entry *slot)
{
	struct lazy_call *call = kld_take(image->context, &image->entry_slab,
	    sizeof(*call));
	const struct kld_lazy_stub lazy KLD_UNUSED = {
		.bytes = kld_entry_bytes(&image->pools[KLD_STUB_POOL], stub),
		.address = (kld_word_t)stub->address,
		.slot = (kld_word_t)slot->address,
		.binder = (kld_word_t)(kld_addr_t)bind_on_first_use,
		.object = (kld_word_t)(kld_addr_t)image->context,
		.key = (kld_word_t)(kld_addr_t)call,
	};

	if (call == NULL)
		return false;
	*call = *model;
	kld_put(call->slot, KLD_WORD, cpu_write_lazy_stub(&lazy));
	return true;
}

KLD_STAGE enum kld_route
kld_route_lazily(struct kld_image *image, struct kld_bindings *bindings,
    const struct kld_site *site, struct kld_fixup *fixup)
{
	static const struct kld_stub_kind slot_kind = { "lazy", KLD_WORD,
		NULL },
					  stub_kind = { "lazy",
						  CPU_LAZY_STUB_SIZE, NULL };
	struct kld_pool *text = &image->pools[KLD_STUB_POOL];
	struct kld_pool *data = &image->pools[KLD_LAZY_POOL % KLD_POOLS];
	struct kld_entry *stub, *slot;
	bool fresh;

	if (!(slot = kld_pool_entry(image, data, &slot_kind, site->symbol,
		  &fresh)) ||
	    !(stub = kld_pool_entry(image, text, &stub_kind, site->symbol,
		  &fresh)))
		return KLD_ROUTE_FAILED;
	if (kld_has_overflowed(text) || kld_has_overflowed(data))
		return KLD_NO_ROOM;
	stub->symbol = site->symbol;
	if (fresh &&
	    !write_lazy_pair(image,
		&(struct lazy_call){ bindings, kld_entry_bytes(data, slot),
		    site->symbol },
		stub, slot))
		return KLD_ROUTE_FAILED;
	kld_aim(site->howto, fixup, (kld_word_t)stub->address);
	return KLD_ROUTED;
}
