/* A request from the workstation, taken apart. */
#ifndef KERNEL_REQUEST_H
#define KERNEL_REQUEST_H

#include <kernel/protocol.h>
#include <kmod/kmod.h>

#ifndef MACHINE_HAS_OWN_SIZES
#define REQUEST_PROPERTIES MAX_PROPERTIES
#endif

/* Strings point into the words. What the verb does not take is zero. */
struct request {
	enum verb verb;
	unsigned long flags, boot_size;
	const char *name, *order;
	uint32_t seed[SEED_WORDS];
	size_t count; /* of arguments or properties */
	unsigned long arguments[MAX_ARGUMENTS];
	struct prop_entry properties[REQUEST_PROPERTIES];
};

/* Returns NULL, or what is wrong. Any bytes at all may be given. */
const char *request_decode(uint32_t verb, const char *words, size_t size,
    struct request *);

#endif
