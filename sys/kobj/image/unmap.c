/* Giving a module's memory back to the port. */
#include "mapping.h"

static void
unmap_part(const struct kld_port *port, const struct kld_memory *piece,
    size_t start, size_t end)
{
	const struct kld_memory part = { piece->address + start,
		piece->bytes + start, end - start };

	if (part.size != 0)
		port->unmap(port->cookie, &part);
}

static void
unmap_around_init(const struct kld_port *port,
    const struct kld_mapping *mapping)
{
	size_t start = 0;

	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++) {
		const struct kld_memory *hole = &mapping->pages[segment];
		size_t offset = hole->address - mapping->piece.address;

		if (kld_is_init(segment) && hole->size != 0) {
			unmap_part(port, &mapping->piece, start, offset);
			start = offset + hole->size;
		}
	}
	unmap_part(port, &mapping->piece, start, mapping->piece.size);
}

void
kld_unmap(const struct kld_port *port, struct kld_mapping *mapping)
{
	bool has_holes = KLD_CONFIG_FREE_INIT && mapping->init_is_unmapped;

	if (mapping->piece.size == 0) {
		for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++) {
			if (mapping->pages[segment].size != 0 &&
			    !(has_holes && kld_is_init(segment)))
				port->unmap(port->cookie,
				    &mapping->pages[segment]);
		}
	} else if (has_holes) {
		unmap_around_init(port, mapping);
	} else {
		port->unmap(port->cookie, &mapping->piece);
	}
	if (KLD_CONFIG_RELAYOUT)
		*mapping = (struct kld_mapping){ 0 };
}
