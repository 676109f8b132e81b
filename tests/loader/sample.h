/* What the tests know of each CPU, and a module that uses all of the loader. */
#ifndef TESTS_SAMPLE_H
#define TESTS_SAMPLE_H

#include "builder.h"
#include "recorder.h"

/*
 * A CPU's types of relocation, from its ABI. Each tests/cpu/CPU/sample.c has
 * one. A call is a word whose low bits count bytes or, after an opcode, words.
 */
struct sample_cpu {
	unsigned machine, word_size;
	uint32_t pointer, call;
	uint32_t slot; /* from the place to a GOT slot, in 32 bits; or 0 */
	uint32_t opcode;
	unsigned bits;
	unsigned bias; /* a call counts from so many bytes on */
	bool has_bias_in_formula; /* and so not in the addend */
	bool has_little_endian_code, has_stubs, has_lazy_binding;
};

#define SAMPLE_CPU(name)                                   \
	static const struct sample_cpu *const name##_entry \
	    __attribute__((used, section("link_set_samples"))) = &(name)

bool has_sample(const struct target *);
const struct target *const *next_tested(const struct target *const *);

#define EACH_TARGET(name)                                              \
	for (const struct target *const *next_ = next_tested(targets), \
					*(name);                       \
	     ((name) = *next_) != NULL; next_ = next_tested(next_ + 1))

void add_pointer(struct builder *, unsigned section, uint64_t offset,
    unsigned symbol);
/* These take 4 bytes. On a CPU without a GOT, the second adds nothing. */
void add_call(struct builder *, unsigned section, uint64_t offset,
    unsigned symbol, int64_t beyond);
void add_slot_use(struct builder *, unsigned section, uint64_t offset,
    unsigned symbol);

/* Whether the CPU needs stubs and GOT slots. */
bool has_stubs(const struct target *);
bool has_lazy_binding(const struct target *);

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

/* This one has pairs, sums out of order, labels and a surplus of padding. */
void begin_riscv_sample(struct builder *, const struct target *,
    uint32_t encoding);

#endif
