/*
 * A port that holds the loader to its side of <kobj/port.h>, and aborts if it
 * strays. It can also fail any one call of a hook. It relies on ASan to guard
 * the ends of what it hands out.
 */
#ifndef TESTS_RECORDER_H
#define TESTS_RECORDER_H

#include "lib/target.h"

#define HOOK_ERROR  5 /* of a hook that is made to fail */
#define MODULE_BASE 0x11000000UL /* near symbols share its region on MIPS */

enum hook { ALLOC, READ, MAP, HOLD, PROTECT, HOOKS };
enum page { UNMAPPED, WRITABLE, SYNCED, READ_ONLY, EXECUTABLE };

/* It must not move once it is set up. */
struct recorder {
	struct kld_port port;
	const struct target *target;
	struct kld_table symbols;
	struct kld_node *buckets[8];

	/* For a test to set. */
	kld_addr_t base; /* modules lie from here up; 0 for their real place */
	kld_addr_t next_address; /* of every mapping, if it is not 0 */
	unsigned char junk; /* what new memory is full of */
	size_t scratch_cap;
	bool refuse_wish;
	enum hook failing;
	unsigned fail_at; /* that hook's call that fails, from 1; or 0 */
	void (*meddle)(struct recorder *); /* runs in each hook that can fail */
	struct kld_source file; /* what the read hook reads */

	/* What has happened. */
	bool loaded; /* the latest load is over, so its file may not be read */
	unsigned calls[HOOKS];
	size_t scratch, peak_scratch, bytes_read;
	kld_addr_t wish_low, wish_high;
	struct kld_object *user, *provider; /* of the latest hold */
	struct mapping *mappings;
	struct kld_memory
	    latest_blocks[8]; /* of scratch, by the count of calls */
	char messages[2048]; /* the first so many bytes */
	size_t printed;
};

void recorder_init(struct recorder *, const struct target *);
/* Aborts unless all memory is back and every export withdrawn. */
void recorder_check_idle(const struct recorder *);
/* Forget the messages and the counts of calls. */
void recorder_clear(struct recorder *);

/*
 * The recorder's kernel defines every name that begins with "near", within a
 * branch's reach of MODULE_BASE, or with "far", beyond it. Names with "late"
 * are far too, and appear between the two steps, as a dependency's would. A
 * number that follows is added. All are functions, unless they hold "data".
 */
kld_addr_t kernel_address(const struct recorder *, const char *name);
struct kld_definition kernel_definition(const struct recorder *, const char *);

/* A request to read these bytes from memory, or else through the hook. */
struct kld_request request_for(struct recorder *, const void *, size_t,
    bool by_hook);

/* The steps, with the checks that hold after each. Failure gives NULL. */
int checked_load(struct recorder *, const struct kld_request *,
    struct kld_object **);
int checked_affix(struct recorder *, struct kld_object **);
int checked_link(struct recorder *, const struct kld_request *,
    struct kld_object **);

/* The pointer into one of the latest blocks of scratch that has these bits. */
kld_addr_t block_with_low_half(const struct recorder *, uint32_t);

enum page page_at(const struct recorder *, kld_addr_t);
unsigned char *bytes_at(const struct recorder *, kld_addr_t);

/* A hash of the address and the bytes of each segment. */
uint64_t image_hash(const struct kld_object *);

#endif
