/*
 * Binding a call on its first use. The call goes to a stub, which jumps
 * through a slot in data. At first the slot leads back into the stub, which
 * calls the binder and then jumps through the slot again.
 */
#include "target.h"

#ifdef CPU_LAZY_STUB_SIZE

static void
bind_now(struct kld_object *object, const struct kld_entry *slot)
{
	const struct kld_port *port = object->port;
	struct kld_symbol *symbol = &object->symbols[slot->symbol];
	const char *name = kld_symbol_label(object, slot->symbol);

	while (symbol->state != KLD_IMPORTED) {
		int error = kld_bind_symbol(object, symbol);

		if (symbol->state == KLD_IMPORTED)
			break;
		if (error == 0)
			kld_fail(object, 0,
			    "cannot bind a lazy call to %s: undefined symbol; "
			    "load the module that defines it",
			    name);
		port->unbound(port->cookie, object, name);
	}
	kld_put(kld_bytes_at(object, slot->address), sizeof(kld_word_t),
	    (kld_word_t)symbol->address + CPU_LAZY_ENTRY);
}

static void
write_lazy_pair(const struct kld_object *object, const struct kld_entry *stub,
    const struct kld_entry *slot)
{
	struct kld_lazy_stub lazy = {
		.bytes = kld_bytes_at(object, stub->address),
		.address = (kld_word_t)stub->address,
		.slot = (kld_word_t)slot->address,
		.binder = (kld_word_t)(kld_addr_t)bind_now,
		.object = (kld_word_t)(kld_addr_t)object,
		.key = (kld_word_t)(kld_addr_t)slot,
	};

	kld_put(kld_bytes_at(object, slot->address), sizeof(kld_word_t),
	    cpu_write_lazy_stub(&lazy));
}

KLD_PER_TARGET int
kld_lazy_route(struct kld_object *object, uint32_t symbol,
    struct kld_route *route)
{
	struct kld_area *text = &object->segments[KLD_TEXT].tail;
	struct kld_area *data = &object->segments[KLD_DATA].tail;
	struct kld_entry *stub, *slot;
	bool fresh;

	slot = kld_enter(object, data, "lazy", sizeof(kld_word_t), symbol,
	    &fresh);
	if (slot == NULL)
		return KLD_ENOMEM;
	stub = kld_enter(object, text, "lazy", CPU_LAZY_STUB_SIZE, symbol,
	    &fresh);
	if (stub == NULL)
		return KLD_ENOMEM;
	slot->symbol = stub->symbol = symbol;
	route->address = (kld_word_t)stub->address;
	route->ready = !kld_area_overflows(text) && !kld_area_overflows(data);
	if (fresh && route->ready)
		write_lazy_pair(object, stub, slot);
	return 0;
}

#endif
