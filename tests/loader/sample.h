/* What the tests know of each CPU, and a module that uses all of the loader. */
#ifndef TESTS_SAMPLE_H
#define TESTS_SAMPLE_H

#include "builder.h"
#include "recorder.h"

/*
 * What a CPU's ABI says of a pointer, a call and the GOT. Each CPU has one in
 * tests/cpu/CPU/sample.c. The fields are read as the rows of types.h describe
 * them, since tests/relocs has already compared those with the linkers.
 */
struct sample_cpu {
	unsigned machine, word_size;
	unsigned features; /* of a kernel that suits an object with no flags */
	uint32_t pointer, call, slot; /* types of relocation; slot may be 0 */
	uint32_t opcode; /* of the call */
	unsigned bias; /* a call counts from so many bytes on */
	unsigned gp; /* the global pointer lies so many bytes into the GOT */
	unsigned slot_bits; /* if only a slot's low bits are in the field */
	/* These fields add up to a stub's destination, if it has no literal. */
	struct {
		uint32_t type, offset;
	} stub[4];
	bool has_bias_in_formula; /* and so not in the addend */
	bool has_little_endian_code, has_stubs, has_lazy_binding;
};

#define SAMPLE_CPU(name)                                   \
	static const struct sample_cpu *const name##_entry \
	    __attribute__((used, section("link_set_samples"))) = &(name)

/* This exits if the target has none. */
const struct sample_cpu *cpu_of(const struct target *);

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

/* The flag for lazy binding, where the CPU has that. */
unsigned lazy_if_possible(const struct target *);

/* What each of those refers to, once it is loaded at an address. */
kld_addr_t pointer_at(const struct recorder *, kld_addr_t);
kld_addr_t call_at(const struct recorder *, kld_addr_t);
kld_addr_t slot_used_at(const struct recorder *, kld_addr_t, kld_addr_t got);
kld_addr_t stub_destination(const struct recorder *,
    const struct kld_stub_info *);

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
