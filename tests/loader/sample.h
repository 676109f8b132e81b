/* What the tests know of each CPU, and a module that uses all of the loader. */
#ifndef TESTS_SAMPLE_H
#define TESTS_SAMPLE_H

#include "builder.h"
#include "recorder.h"

#define EACH_TARGET(name)                                          \
	for (const struct target *const *next_ = targets, *(name); \
	     ((name) = *next_) != NULL; next_++)

void add_pointer(struct builder *, unsigned section, uint64_t offset,
    unsigned symbol);
/* These take 4 bytes. On a CPU without a GOT, the second adds nothing. */
void add_call(struct builder *, unsigned section, uint64_t offset,
    unsigned symbol, int64_t beyond);
void add_slot_use(struct builder *, unsigned section, uint64_t offset,
    unsigned symbol);

/* Whether the CPU needs stubs and GOT slots. */
bool has_stubs(const struct target *);

/* What each of those refers to, once it is loaded at an address. */
kld_addr_t pointer_at(const struct recorder *, kld_addr_t);
kld_addr_t call_at(const struct recorder *, kld_addr_t);
kld_addr_t slot_used_at(const struct recorder *, kld_addr_t);

/* Adds a section with a mapping symbol, as an assembler would. */
unsigned add_text(struct builder *, const char *, size_t);

/*
 * The sample imports from the recorder's kernel, and the name that is given.
 * It is left unfinished.
 */
void begin_sample(struct builder *, const struct target *, uint32_t encoding,
    const char *import);
extern const struct kld_order_text sample_order;

#endif
