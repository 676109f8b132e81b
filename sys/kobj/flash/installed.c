/*
 * The modules that are in flash, as a scope. Their exports cannot join the
 * port's table, whose nodes must be writable. Of several definitions of a name
 * the firmware's counts, then one in that table, and then the oldest here.
 */
#include "../support/text.h"
#include "../symbol/scope.h"
#include "record.h"

bool
kld_find_installed(const struct kld_scope *scope, const char *name,
    kld_addr_t hash, struct kld_definition *found)
{
	const struct kld_flash *flash = (const struct kld_flash *)scope;
	const struct kld_scope *firmware = flash->firmware_scope;

	if (firmware != NULL && firmware->find(firmware, name, hash, found))
		return true;
	for (const struct kld_installed *module = flash->oldest; module != NULL;
	     module = module->newer) {
		const struct kld_port *port = module->object->context.port;
		struct kld_definition ours = { .object = module->object };

		if (!kld_find_export(&module->exports.scope, name, hash, &ours))
			continue;
		ours.flags |= module->export_flags;
		if (port->resolve == NULL ||
		    !port->resolve(port->cookie, name, found))
			*found = ours;
		return true;
	}
	return false;
}

/* A name may be taken if one of the two is weak, or if they agree. */
bool
kld_check_export(const struct kld_installed *installed, const char *name,
    kld_addr_t address, unsigned flags)
{
	struct kld_context *context = &installed->object->context;
	struct kld_definition theirs;

	return (context->flags & KLD_PRIVATE) || (flags & KLD_WEAK) ||
	    !kld_find_symbol(context->port, name, &theirs) ||
	    (theirs.flags & KLD_WEAK) || theirs.address == address ||
	    kld_refuse_duplicate(context, name, &theirs);
}

/* The link that leads to a module, or else the one that ends the list. */
static struct kld_installed **
link_to(const struct kld_installed *installed)
{
	struct kld_installed **link = &installed->flash->oldest;

	while (*link != NULL && *link != installed)
		link = &(*link)->newer;
	return link;
}

static void
set_link(const struct kld_installed *installed, struct kld_installed *to)
{
	const struct kld_port *port = installed->object->context.port;

	kld_lock(port, true);
	*link_to(installed) = to;
	kld_lock(port, false);
}

void
kld_publish_installed(struct kld_installed *installed)
{
	if (!(installed->object->context.flags & KLD_PRIVATE))
		set_link(installed, installed);
}

void
kld_withdraw_installed(struct kld_installed *installed)
{
	set_link(installed, installed->newer);
	installed->newer = NULL;
}

void
kld_release_slot(struct kld_installed *installed)
{
	const struct kld_port *port = installed->object->context.port;

	if (installed->slot.size != 0 && installed->flash->release != NULL)
		installed->flash->release(port->cookie, &installed->slot);
	installed->slot.size = 0;
}

struct kld_memory
kld_slot(const struct kld_object *object)
{
	return object->installed ? object->installed->slot :
				   (struct kld_memory){ 0 };
}

/* A definition is made in RAM when it is first asked for, and then stays. */
const struct kld_definition *
kld_lookup_installed(struct kld_installed *installed, const char *name)
{
	struct kld_object *object = installed->object;
	const kld_addr_t hash = kld_hash(name);
	struct kld_definition found = { .object = object }, *kept;
	size_t name_size = kld_length(name) + 1;

	kept = (struct kld_definition *)kld_tree_find(installed->looked_up,
	    hash, name);
	if (kept != NULL ||
	    !kld_find_export(&installed->exports.scope, name, hash, &found) ||
	    !(kept = kld_alloc(&object->context, &object->arena, 1,
		  sizeof(*kept) + name_size)))
		return kept;
	*kept = found;
	kept->node.key = hash;
	kept->node.name = __builtin_memcpy(kept + 1, name, name_size);
	kld_tree_add(&installed->looked_up, &kept->node);
	return kept;
}
