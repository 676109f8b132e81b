/*
 * A hashed table of symbols that needs no RAM. kobj exports writes one as C,
 * and a port names its scope in kld_port.scope.
 *
 * An entry refers only to an earlier one, and the buckets follow from the
 * entries. So a table can be written to flash as a stream, in any order of
 * names, with only the buckets in RAM meanwhile.
 */
#ifndef KOBJ_EXPORTS_H
#define KOBJ_EXPORTS_H

#include <kobj/port.h>

/* Entries are numbered from 1, and 0 stands for none. */
struct kld_export_entry {
	const char *name;
	kld_addr_t address; /* as a pointer to it would be */
	kld_addr_t link; /* from KLD_EXPORT_LINK() */
};

/*
 * This flag is for a symbol of unknown type, where the low bit of a function's
 * address is its instruction set. Taken for a function only if its address is
 * even, such a symbol is bound rightly whichever it is.
 */
#define KLD_FUNCTION_IF_EVEN 0x4U

/* The number of the bucket's previous entry, and the symbol's flags. */
#define KLD_EXPORT_FLAG_BITS 3U
#define KLD_EXPORT_FLAGS     (KLD_FUNCTION | KLD_WEAK)
#define KLD_EXPORT_LINK(previous, flags) \
	((uint32_t)(previous) << KLD_EXPORT_FLAG_BITS | (flags))

struct kld_exports {
	struct kld_scope scope; /* { kld_find_export } */
	const struct kld_export_entry *entries;
	/* The number of each bucket's last entry, by kld_hash(name) & mask. */
	const uint32_t *buckets;
	uint32_t mask; /* their count, a power of two, less one */
};

/* The table that kobj exports writes. kobj link --kernel looks for it. */
extern const struct kld_exports kld_kernel_exports;

static inline unsigned
kld_export_flags(kld_addr_t link, kld_addr_t address)
{
	return (unsigned)((link & KLD_EXPORT_FLAGS) |
	    (link / KLD_FUNCTION_IF_EVEN & ~address & KLD_FUNCTION));
}

/* The scope must be that of a struct kld_exports. The object is not set. */
bool kld_find_export(const struct kld_scope *, const char *name,
    kld_addr_t hash, struct kld_definition *);

/* Make the link of a table's next entry, and put the entry in its bucket. */
static inline uint32_t
kld_link_export(uint32_t *buckets, uint32_t mask, uint32_t number,
    kld_addr_t hash, unsigned flags)
{
	uint32_t previous = buckets[hash & mask];

	buckets[hash & mask] = number;
	return KLD_EXPORT_LINK(previous, flags & KLD_EXPORT_FLAGS);
}

#endif
