/* Who may do what with a module's pages, and giving back those of .init. */
#include "object.h"

bool
kld_protect(struct kld_object *object)
{
	const struct kld_port *port = object->context.port;

	KLD_UNROLL_WHOLLY
	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++) {
		const struct kld_memory *pages =
		    &object->mapping.pages[segment];
		bool text = kld_is_text(segment);
		int error;

		if (pages->size == 0 || kld_is_writable(segment))
			continue;
		if (text && port->sync != NULL)
			port->sync(port->cookie, pages);
		if (port->protect != NULL &&
		    (error = port->protect(port->cookie, pages,
			 text ? KLD_READ_EXECUTE : KLD_READ_ONLY)) != 0)
			return KLD_HOOK_FAILED(&object->context, error,
			    KLD_CAUSE_PROTECT, NULL,
			    "cannot protect its %s (error %u)",
			    text ? "text" : "read-only data", (unsigned)error);
	}
	return true;
}

/*
 * Whatever still refers to .init must not find another module there. So the
 * pages are unmapped only if nothing does. If only code does, which as a rule
 * is init's own call, the port may make them fault. Else they stay.
 */
void
kld_free_init(struct kld_object *object)
{
	const struct kld_port *port = object->context.port;
	struct kld_mapping *mapping = &object->mapping;
	void (*give_back)(void *, const struct kld_memory *) =
	    object->init_use == KLD_INIT_UNUSED ? port->unmap : port->discard;

	if (!KLD_CONFIG_FREE_INIT || object->init_is_freed ||
	    !(object->context.flags & KLD_SPLIT_INIT) || give_back == NULL ||
	    (object->init_use & KLD_INIT_USED_BY_DATA))
		return;
	object->init_is_freed = true;
	kld_withdraw_init(object);
	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++) {
		if (kld_is_init(segment) && mapping->pages[segment].size != 0) {
			give_back(port->cookie, &mapping->pages[segment]);
			mapping->used[segment] = 0;
			mapping->init_is_unmapped = object->init_use ==
			    KLD_INIT_UNUSED;
		}
	}
	for (uint32_t i = 0; i < object->details->section_count; i++) {
		if (kld_is_init(object->details->chunks[i].segment))
			object->details->chunks[i].segment = KLD_NO_SEGMENT;
	}
}
