/* Searching a const table of exports. */
#include <kobj/exports.h>

bool
kld_find_export(const struct kld_scope *scope, const char *name,
    kld_addr_t hash, struct kld_definition *found)
{
	const struct kld_exports *table = (const struct kld_exports *)scope;
	kld_addr_t number = table->buckets[hash & table->mask];

	while (number != 0) {
		const struct kld_export_entry *entry =
		    &table->entries[number - 1];

		if (__builtin_strcmp(name, entry->name) == 0) {
			found->address = entry->address;
			found->flags = kld_export_flags(entry->link,
			    entry->address);
			return true;
		}
		number = entry->link >> KLD_EXPORT_FLAG_BITS;
	}
	return false;
}
