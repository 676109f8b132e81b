/*
 * The phases that are compiled once per target, and what they expect of the
 * handler: the handler.h and types.h of the directory that -I names. Each
 * group of defaults here is something that a handler may leave out.
 */
#ifndef KOBJ_TARGET_H
#define KOBJ_TARGET_H

#include <handler.h>

#include "object.h"

/* Relocations that patch instructions rather than plain data. */
#ifndef CPU_FIELD_SIZE
#define CPU_FIELD_SIZE(field)		 0U
#define cpu_get(howto, bytes)		 0U
#define cpu_put(howto, bytes, immediate) (void)0
#define cpu_apply(howto, fixup, value)	 KLD_APPLIED
#endif

/* How far the program counter is past a field when the CPU adds to it. */
#ifndef CPU_HAS_BIAS
#define cpu_bias(howto) 0U
#endif

/* The largest stub, how far the usual call reaches, and which stub serves. */
#ifndef CPU_STUB_SIZE
#define CPU_STUB_SIZE				 0U
#define cpu_reach(features)			 0U
#define cpu_stub_kind(howto, fixup, destination) NULL
#endif

/*
 * The bit of an address that selects an instruction set; that bit for a
 * branch itself; whether the CPU has that set; where the branch means to go,
 * with the bit; and its width.
 */
#ifndef CPU_MODE_BIT
#define CPU_MODE_BIT		     0U
#define cpu_mode(howto)		     0U
#define cpu_has_mode(features, mode) true
#define cpu_destination(howto, fixup) \
	((fixup)->symbol + (fixup)->addend + cpu_bias(howto))
#define cpu_branch_bits(howto, features) ((howto)->bits)
#endif

/* Whether PC-relative references to an absent weak symbol go nowhere. */
#ifndef CPU_ABSENT_IS_PLACE
#define CPU_ABSENT_IS_PLACE 0
#endif

/* Whether LLVM's CREL may leave the bias in the field. */
#ifndef CPU_CREL_OMITS_BIAS
#define CPU_CREL_OMITS_BIAS 0
#endif

enum kld_addend_source { KLD_IN_FIELD, KLD_IN_RELA, KLD_IN_CREL };

/* An entry of a relocation table, in any encoding. */
struct kld_reloc {
	kld_word_t offset, addend;
	uint32_t symbol, type;
};

/* A relocation whose type, symbol and offset are valid, with its addend. */
struct kld_site {
	const struct kld_howto *howto;
	kld_word_t offset, addend;
	uint32_t section, symbol;
};

struct kld_waiting {
	struct kld_waiting *next;
	struct kld_site site;
};

/* A stub or a slot that a relocation is to name instead of its symbol. */
struct kld_route {
	kld_word_t address;
	bool ready; /* or else an area overflows, and the load will restart */
};

/* headers.c, symbols.c, relocate.c */
KLD_PER_TARGET int kld_read_headers(struct kld_object *);
KLD_PER_TARGET int kld_open_symbols(struct kld_object *);
KLD_PER_TARGET int kld_long_index(const struct kld_object *, uint32_t symbol,
    uint32_t *section);
KLD_PER_TARGET int kld_read_symbols(struct kld_object *);
KLD_PER_TARGET int kld_check_modes(const struct kld_object *);
KLD_PER_TARGET int kld_relocate(struct kld_object *);

/* howto.c */
KLD_PER_TARGET const struct kld_howto *kld_howto(uint32_t type);
KLD_PER_TARGET enum kld_verdict kld_apply_any(const struct kld_howto *,
    const struct kld_fixup *);

/* resolve.c */
KLD_PER_TARGET int kld_relocate_one(struct kld_object *, uint32_t section,
    const struct kld_reloc *, enum kld_addend_source);
KLD_PER_TARGET int kld_relocate_waiting(struct kld_object *);

/* divert.c */
KLD_PER_TARGET int kld_got_slot(struct kld_object *, uint32_t symbol,
    kld_word_t value, struct kld_route *);
KLD_PER_TARGET int kld_divert(struct kld_object *, const struct kld_site *,
    struct kld_fixup *, enum kld_verdict *);
KLD_PER_TARGET int kld_claim(struct kld_object *, const struct kld_site *,
    struct kld_fixup *);

/* lazy.c */
#ifdef CPU_LAZY_STUB_SIZE
#define KLD_HAS_LAZY_BINDING true
KLD_PER_TARGET int kld_lazy_route(struct kld_object *, uint32_t symbol,
    struct kld_route *);
#else
#define KLD_HAS_LAZY_BINDING		      false
#define kld_lazy_route(object, symbol, route) KLD_EINVAL
#endif

/* code_order.c */
#ifdef CPU_HAS_CODE_ORDER
KLD_PER_TARGET int kld_reverse_code(const struct kld_object *);
#else
#define cpu_file_has_code_reversed(flags) false
#define cpu_needs_code_reversed(features) false
#define kld_reverse_code(object)	  0
#endif

/* explain.c */
KLD_PER_TARGET int kld_fail_at(const struct kld_object *,
    const struct kld_site *, const char *cause) __attribute__((cold));
KLD_PER_TARGET int kld_explain(const struct kld_object *,
    const struct kld_site *, const struct kld_fixup *, enum kld_verdict)
    __attribute__((cold));

#endif
