/* An object in flash, as the calls that serve every object see it. */
#ifndef KOBJ_OBJECT_INSTALLED_H
#define KOBJ_OBJECT_INSTALLED_H

#include <kobj/exports.h>
#include <kobj/flash.h>

#include "object.h"

/* What an object in flash has beyond one in RAM. */
struct kld_installed {
	struct kld_exports exports;
	struct kld_object *object;
	struct kld_flash *flash;
	struct kld_memory slot; /* it has no size until it is to be released */
	struct kld_installed *newer;
	const uint32_t *sizes;
	uint32_t export_count, export_flags;
	struct kld_node
	    *looked_up; /* a tree of what kld_lookup_in() has given */
};

/* flash/installed.c */
void kld_withdraw_installed(struct kld_installed *);
void kld_release_slot(struct kld_installed *);
const struct kld_definition *kld_lookup_installed(struct kld_installed *,
    const char *name);

#endif
