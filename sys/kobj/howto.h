/*
 * The contract between the loader and a CPU's handler.
 *
 * A handler is a handler.h and a types.h. The first defines KLD_WORD_BITS,
 * CPU_NAME, CPU_MACHINE and CPU_TYPE_PREFIX, and includes this file. The
 * second has a row for each relocation type. That is all that a simple CPU
 * needs. Part one below has the types that a handler works with, and part two
 * lists every option.
 */
#ifndef KOBJ_HOWTO_H
#define KOBJ_HOWTO_H

#include "input/symbol.h"
#include "support/word.h"

/* A relocation's formula is an operand less an origin. */
enum kld_operand {
	KLD_OPERAND_S, /* S + A */
	KLD_OPERAND_ST, /* (S + A) | T, where T marks the instruction set */
	KLD_OPERAND_SIZE, /* Z + A, where Z is the symbol's size */
	KLD_OPERAND_GOT, /* GOT + A */
	KLD_OPERAND_GP, /* GP + A */
	KLD_OPERAND_SLOT, /* GOT(S) + A */
	KLD_OPERAND_SLOT_A, /* GOT(S + A) */
	KLD_OPERAND_SLOT_HA /* the same, with S + A rounded to 64 KiB */
};

enum kld_origin {
	KLD_ORIGIN_ZERO,
	KLD_ORIGIN_GOT,
	KLD_ORIGIN_GOT_PAGE,
	KLD_ORIGIN_GP,
	KLD_ORIGIN_P,
	KLD_ORIGIN_P_WORD, /* rounded down to 4 bytes */
	KLD_ORIGIN_P_PAGE, /* rounded down to 4096 */
	KLD_ORIGIN_P_END /* the end of the field */
};

/* These are plain data. A handler numbers its own fields after them. */
enum { NO_FIELD, DATA8, DATA16, DATA32, DATA64, KLD_FIRST_CPU_FIELD };

/* How the value must fit in a number of bits. */
enum kld_range {
	KLD_RANGE_LOW, /* it need not: only those bits are used */
	KLD_RANGE_SIGNED,
	KLD_RANGE_UNSIGNED,
	KLD_RANGE_EITHER,
	KLD_RANGE_MAGNITUDE, /* without its sign */
	/*
	 * These are LOW and SIGNED for a high half. The value is first rounded
	 * to the nearest multiple of 1 << shift, since the CPU will add a low
	 * half that it takes as signed.
	 */
	KLD_RANGE_LOW_HA,
	KLD_RANGE_SIGNED_HA
};

enum kld_use {
	KLD_USE_PLAIN,
	KLD_USE_JUMP, /* a branch that must reach by itself */
	KLD_USE_CALL, /* a branch that may go through a stub */
	KLD_USE_MAYBE_CALL, /* CALL if cpu_is_call() says so, else PLAIN */
	KLD_USE_PLT /* data that may name a stub in the symbol's stead */
};

/* Why a type that the ABI has can never be in a module. */
enum kld_refusal {
	KLD_REFUSED_TLS,
	KLD_REFUSED_DYNAMIC,
	KLD_REFUSED_STATIC_BASE,
	KLD_REFUSED_OBSOLETE,
	KLD_REFUSED_OTHER_ABI
};

/*
 * A row of types.h is one of these:
 *
 * - MAIN(number, name, operand, origin, field, range, bits, shift, align, use)
 * - RARE(the same)
 * - REFUSED(number, name, refusal)
 *
 * A MAIN row gets code of its own in the walker, which tries them in order, so
 * the commonest come first. A RARE one is only looked up. Both become a howto.
 */
struct kld_howto {
	unsigned short type;
	unsigned char operand, origin;
	unsigned char field, size;
	unsigned char range, bits;
	unsigned char shift; /* right, before the value is stored */
	unsigned char align; /* so many low bits must be zero */
	unsigned char use;
};

/* clang-format off */
#define KLD_HOWTO(type, operand, origin, field, range, bits, shift, align, use)\
	{ type, KLD_OPERAND_##operand, KLD_ORIGIN_##origin, field,	\
	    KLD_FIELD_SIZE((int)(field)), KLD_RANGE_##range, bits, shift, \
	    align, KLD_USE_##use }
#define KLD_FIELD_SIZE(field)						\
	((field) < KLD_FIRST_CPU_FIELD ?				\
	    (1U << (field) % KLD_FIRST_CPU_FIELD) / 2 : CPU_FIELD_SIZE(field))
/* clang-format on */

/* One relocation, with its symbol resolved and its field within bounds. */
struct kld_fixup {
	unsigned char *bytes;
	kld_word_t place, symbol, addend, got;
	size_t offset; /* so many bytes of the section lie before the field */
	uint32_t type; /* with any bits that CPU_TYPE_MASK leaves out */
	unsigned features;
	bool function;
};

/* After any but the first, nothing has been written. */
enum kld_verdict {
	KLD_APPLIED,
	KLD_OUT_OF_RANGE,
	KLD_MISALIGNED,
	KLD_WRONG_MODE, /* the branch cannot switch instruction set */
	KLD_FOREIGN_MODE, /* the CPU lacks the branch's own */
	KLD_NEEDS_DETOUR /* the instruction must run at another address */
};

/* A stub that is about to be written. */
struct kld_stub {
	unsigned char *bytes;
	kld_word_t address, destination;
	unsigned features;
};

/* One destination has one stub of each name. Sizes are whole words. */
struct kld_stub_kind {
	const char *name;
	unsigned size;
	void (*write)(const struct kld_stub *);
};

/* A stub that binds its symbol on first use by calling binder(object, key). */
struct kld_lazy_stub {
	unsigned char *bytes;
	kld_word_t address, slot;
	kld_word_t binder, object, key;
};

/* An entry of a relocation table, in any encoding. */
struct kld_reloc {
	kld_word_t offset, addend;
	uint32_t symbol, type;
	uint32_t subtrahend; /* a symbol to subtract from the addend, or 0 */
};

/* All relocations of one section, in the table's order, for cpu_combine(). */
struct kld_batch {
	struct kld_reloc *relocs; /* each is in bounds, and has its addend */
	size_t count;
	unsigned char *bytes; /* the section's, not yet relocated */
	uint32_t section, size;
	bool addends_in_place;
	const struct kld_symbols *symbols;
	kld_word_t assumed_gp; /* from the record of CPU_GP_RECORD_TYPE, or 0 */
	/* Whether a symbol lies in this section; then also give its offset. */
	bool (*label)(const struct kld_batch *, uint32_t symbol, kld_word_t *);
	/* The handler sets this to the entry that it refuses. */
	const struct kld_reloc *culprit;
};

/* An entry whose field is in bounds, for cpu_review(). */
struct kld_review {
	uint32_t type;
	kld_word_t addend;
	const unsigned char *bytes; /* the section's */
	kld_word_t offset;
	kld_word_t start, end; /* only these bytes of it can be used */
	unsigned char other; /* the symbol's st_other */
	bool is_own; /* the module defines the symbol, and it cannot yield */
};

#define KLD_ATTRIBUTES 64U

/* What an object says of the CPU and the calling convention that it needs. */
struct kld_abi {
	uint32_t flags; /* e_flags */
	unsigned char os; /* EI_OSABI */
	bool has_code;
	uint32_t section_flags; /* of all that have contents, together */
	/* Build attributes by their tags. One that is not given is 0. */
	unsigned char attributes[KLD_ATTRIBUTES];
};

/* A handler's reason to refuse something. A small build keeps no sentence. */
#define KLD_REASON(sentence) (KLD_CONFIG_MESSAGES ? (sentence) : "")

KLD_INLINE bool
kld_is_data(const struct kld_howto *howto)
{
	return howto->field < KLD_FIRST_CPU_FIELD;
}

KLD_INLINE bool
kld_is_unchecked(unsigned range)
{
	return range == KLD_RANGE_LOW || range == KLD_RANGE_LOW_HA;
}

/* The bits of a value that are out of range or, if it must be aligned, low. */
KLD_INLINE kld_word_t
kld_misfit(kld_word_t value, unsigned range, unsigned bits, unsigned align)
{
	kld_word_t low = ~(~(kld_word_t)0 << align);
	kld_word_t sign = ~(kld_word_t)0 << (bits - 1); /* and all above it */

	if (kld_is_unchecked(range))
		return value & low;
	if (range == KLD_RANGE_MAGNITUDE)
		value = kld_magnitude(value);
	else if (range != KLD_RANGE_UNSIGNED &&
	    (range != KLD_RANGE_EITHER || kld_is_negative(value)))
		value -= sign;
	return value & (sign << 1 | low);
}

KLD_INLINE bool
kld_fits(kld_word_t value, unsigned range, unsigned bits)
{
	return kld_misfit(value, range, bits, 0) == 0;
}

/* Alignment is the first complaint, because no stub can mend it. */
KLD_INLINE enum kld_verdict
kld_check(const struct kld_howto *howto, kld_word_t value)
{
	if (KLD_LIKELY(
		!kld_misfit(value, howto->range, howto->bits, howto->align)))
		return KLD_APPLIED;
	if (kld_misfit(value, KLD_RANGE_LOW, howto->bits, howto->align))
		return KLD_MISALIGNED;
	return KLD_OUT_OF_RANGE;
}

/* The part of a checked value that goes in the field. */
KLD_INLINE kld_word_t
kld_immediate(const struct kld_howto *howto, kld_word_t value)
{
	if (kld_is_unchecked(howto->range))
		value = kld_low_bits(value, howto->bits);
	return value >> howto->shift;
}

/* A handler's stubs.c defines these, under the loader's prefix. */
#define cpu_stub_kind	    kld_cpu_stub_kind
#define cpu_landing_pad	    kld_cpu_landing_pad
#define cpu_detour_kind	    kld_cpu_detour_kind
#define cpu_detour	    kld_cpu_detour
#define cpu_write_lazy_stub kld_cpu_write_lazy_stub

/* This defines cpu_stub_kind for a CPU on which one stub serves every call. */
/* clang-format off */
#define KLD_ONLY_STUB(write)						\
	KLD_PER_TARGET const struct kld_stub_kind *			\
	cpu_stub_kind(const struct kld_howto *howto KLD_UNUSED,		\
	    const struct kld_fixup *fixup KLD_UNUSED,			\
	    kld_word_t destination KLD_UNUSED)				\
	{								\
		static const struct kld_stub_kind jump =		\
		    { "jump", CPU_STUB_SIZE, write };			\
									\
		return &jump;						\
	}
/* clang-format on */

#endif

/*
 * Part two: the options. Each is turned on by defining the macro that heads
 * it, and the handler then supplies all of its group. Here are the defaults.
 */
#if defined(KLD_HANDLER_IS_READ) && !defined(KOBJ_HOWTO_OPTIONS)
#define KOBJ_HOWTO_OPTIONS

/*
 * Fields in instructions. CPU_FIELD_SIZE gives a field's bytes, which may be
 * more than a word. cpu_get and cpu_put read and write the addend that it
 * holds under REL. cpu_apply checks the formula's value, and stores it.
 */
#ifndef CPU_FIELD_SIZE
#define CPU_FIELD_SIZE(field)		 0U
#define cpu_get(howto, bytes)		 0U
#define cpu_put(howto, bytes, immediate) (void)0
#define cpu_apply(howto, fixup, value)	 KLD_APPLIED
#endif

/*
 * Fields of variable size, whose rows give the least size and must be RARE.
 * cpu_field_size reads no more than the bytes that are left, and gives a
 * larger number if the field does not end within them.
 */
#ifndef CPU_HAS_VARIABLE_FIELDS
#define cpu_field_size(howto, bytes, left) ((howto)->size)
#define CPU_VARIABLE_FIELDS		   0
#else
#define CPU_VARIABLE_FIELDS 1
#endif

/* Whether the ABI prefers REL to RELA. Every CPU takes both. */
#ifndef CPU_PREFERS_REL
#define CPU_PREFERS_REL 0
#endif

/* Whether a type's addend is a note to the linker, and no part of the sum. */
#ifndef CPU_IGNORES_ADDENDS
#define cpu_ignores_addend(howto) false
#endif

/* Whether what a field of plain data holds is added to an explicit addend. */
#ifndef CPU_ADDS_FIELDS
#define CPU_ADDS_FIELDS 0
#endif

/* Whether a PC-relative use of _GLOBAL_OFFSET_TABLE_'s slot means the GOT. */
#ifndef CPU_GOT_IS_OWN_SLOT
#define CPU_GOT_IS_OWN_SLOT 0
#endif

/* How far the program counter is past a field when the CPU adds to it. */
#ifndef CPU_HAS_BIAS
#define cpu_bias(howto) 0U
#endif

/* Whether LLVM's CREL may leave that bias in the field. */
#ifndef CPU_CREL_OMITS_BIAS
#define CPU_CREL_OMITS_BIAS 0
#endif

/* Whether PC-relative references to an absent weak symbol go nowhere. */
#ifndef CPU_ABSENT_IS_PLACE
#define CPU_ABSENT_IS_PLACE 0
#endif

/*
 * Stubs. CPU_STUB_SIZE is that of the largest, and cpu_reach how far the usual
 * call goes. cpu_stub_kind chooses a stub, or gives NULL if none can serve.
 */
#ifndef CPU_STUB_SIZE
#define CPU_STUB_SIZE				     0U
#define cpu_reach(features)			     0U
#define kld_cpu_stub_kind(howto, fixup, destination) NULL
#endif

/*
 * CPU_TEXT_FLAGS are flags of a section that bear on its stubs, and
 * cpu_text_features the features that they then add to the port's. With those,
 * the largest stub may be one of cpu_stub_size.
 */
#ifndef CPU_TEXT_FLAGS
#define CPU_TEXT_FLAGS		 0U
#define cpu_text_features(flags) 0U
#define cpu_stub_size(features)	 CPU_STUB_SIZE
#endif

/*
 * Calls that reach all of their own aligned region of CPU_CALL_REGION bytes,
 * and nothing else. The loader keeps a module's text within one region, so
 * stubs serve only the calls that leave the module.
 */
#ifndef CPU_CALL_REGION
#define CPU_CALL_REGION 0U
#endif

/*
 * Functions that a direct call must enter by a stub, however near they are.
 * The first option tells them by st_other, the second says by e_flags that
 * all of a module's exports may be such, and the third that the kernel's are.
 */
#ifndef CPU_HAS_ENTRY_STUBS
#define CPU_HAS_ENTRY_STUBS	     0
#define cpu_symbol_needs_stub(other) false
#define cpu_exports_need_stub(flags) false
#define CPU_KERNEL_NEEDS_STUBS	     false
#endif

/* Rows whose use is MAYBE_CALL. cpu_is_call looks at the instruction. */
#ifndef CPU_HAS_MAYBE_CALLS
#define cpu_is_call(howto, fixup) false
#endif

/*
 * Two instruction sets, which CPU_MODE_BIT of a function's address tells
 * apart. cpu_mode gives that bit for a branch itself, and cpu_has_mode says
 * whether the CPU has the set. cpu_destination is where a branch means to go,
 * with the bit, and cpu_branch_bits its width on this CPU.
 */
#ifndef CPU_MODE_BIT
#define CPU_MODE_BIT		     0U
#define cpu_mode(howto)		     0U
#define cpu_has_mode(features, mode) true
#define cpu_destination(howto, fixup) \
	((fixup)->symbol + (fixup)->addend + cpu_bias(howto))
#define cpu_branch_bits(howto, features) ((howto)->bits)
#endif

/*
 * Landing pads, which an indirect branch needs at its destination. Given the
 * CPU_PAD_SIZE bytes there, cpu_landing_pad gives a stub with a pad, or NULL.
 */
#ifndef CPU_HAS_LANDING_PADS
#define CPU_PAD_SIZE		   0U
#define kld_cpu_landing_pad(bytes) NULL
#endif

/*
 * Detours, which run one instruction elsewhere. cpu_may_detour says whether a
 * fixup may give KLD_NEEDS_DETOUR. cpu_detour moves it into a stub of the kind
 * that cpu_detour_kind gives, or says that the stub is out of reach.
 */
#ifndef CPU_HAS_DETOURS
#define cpu_may_detour(howto, fixup)	      false
#define kld_cpu_detour_kind()		      NULL
#define kld_cpu_detour(fixup, bytes, address) false
#define CPU_DETOURS			      0
#else
#define CPU_DETOURS 1
#endif

/*
 * Lazy binding. cpu_write_lazy_stub writes CPU_LAZY_STUB_SIZE bytes, and gives
 * the slot's first value. Once bound, the slot leads CPU_LAZY_ENTRY bytes into
 * the function.
 */
#ifndef CPU_LAZY_STUB_SIZE
#define CPU_LAZY_STUB_SIZE	      0U
#define CPU_LAZY_ENTRY		      0U
#define kld_cpu_write_lazy_stub(stub) 0U
#endif

/*
 * Instructions in another byte order than data. The first two say whether a
 * file has its code reversed, and whether the CPU needs it so. cpu_mapped_unit
 * gives the size of what a mapping symbol begins, 1 for data, or 0 for any
 * other name.
 */
#ifndef CPU_HAS_CODE_ORDER
#define cpu_file_has_code_reversed(flags) false
#define cpu_needs_code_reversed(features) false
#endif
#if !defined(CPU_HAS_CODE_ORDER) && !defined(CPU_VETTED_UNIT)
#define cpu_mapped_unit(name) 0U
#endif

/*
 * A search of the relocated code, where cpu_must_vet says that the object's own
 * word is not enough. cpu_vet gives NULL, or a KLD_REASON why the CPU cannot
 * run CPU_VETTED_UNIT bytes. What cpu_mapped_unit marks as data is skipped.
 */
#ifndef CPU_VETTED_UNIT
#define CPU_VETTED_UNIT		    1U
#define cpu_must_vet(abi, features) false
#define cpu_vet(bytes)		    NULL
#endif

/*
 * Relocations that depend on each other. cpu_combine gets all of a section's
 * at once, and rewrites them so that each stands alone: it may change any
 * member of an entry, and drops one by giving it type 0. The loader can then
 * apply, defer or prelink them in any order. It returns NULL, or a KLD_REASON.
 */
#ifndef CPU_COMBINES
#define CPU_COMBINES	   0
#define cpu_combine(batch) NULL
#endif

/* Whether it gets them by offset, and only then in the table's order. */
#ifndef CPU_SORTS_BATCH
#define CPU_SORTS_BATCH 0
#endif

/*
 * Code that a linker may shorten; the batch must be sorted. An entry of
 * CPU_PADDING_TYPE marks as many bytes as its addend says. Of those, the loader
 * keeps what leads up to a multiple of the next power of two, and has
 * cpu_write_padding fill them. It also drops the ".L" labels at affix.
 */
#ifndef CPU_PADDING_TYPE
#define CPU_PADDING_TYPE	       0U
#define CPU_HAS_PADDING		       0
#define cpu_write_padding(bytes, size) (void)0
#else
#define CPU_HAS_PADDING 1
#endif

/*
 * Types that depend on more than a formula sees, whose rows must be RARE.
 * cpu_review gives NULL, or a KLD_REASON to refuse an entry. It may change the
 * addend, if it also changes the type to one of that size that it leaves alone.
 */
#ifndef CPU_REVIEWS
#define cpu_review(review) NULL
#endif

/*
 * Another split of r_info. cpu_split_info sets an entry's symbol and type from
 * the bytes, and cpu_join_info is its inverse.
 */
#ifndef CPU_SPLITS_INFO
#define CPU_SPLITS_INFO		     0
#define cpu_split_info(bytes, reloc) (void)0
#define cpu_join_info(bytes, reloc)  (void)0
#endif

/* The bits of a type that choose its row. */
#ifndef CPU_TYPE_MASK
#define CPU_TYPE_MASK 0xffffffffU
#endif

/*
 * A global pointer, which lies CPU_GP_OFFSET bytes into the GOT. cpu_names_gp
 * knows its symbols. Data for which cpu_is_small_data holds, by its name and
 * sh_flags, comes first in its segment and so follows the GOT closely.
 */
#ifndef CPU_GP_OFFSET
#define CPU_GP_OFFSET		       0U
#define CPU_HAS_GP		       0
#define cpu_names_gp(name)	       false
#define cpu_is_small_data(name, flags) false
#else
#define CPU_HAS_GP 1
#endif

/*
 * The global pointer that ld -r assumed when it wrote the addends. It is the
 * word at CPU_GP_RECORD_OFFSET of the section of this type.
 */
#ifndef CPU_GP_RECORD_TYPE
#define CPU_GP_RECORD_TYPE   0U
#define CPU_GP_RECORD_OFFSET 0U
#endif

/* Whether a section has the name of this CPU's own table for unwinding. */
#ifndef CPU_HAS_UNWIND_TABLE
#define cpu_is_unwind_table(name) false
#endif

/* Whether a special section index of this CPU is a kind of COMMON. */
#ifndef CPU_HAS_COMMONS
#define cpu_is_common(index) false
#endif

/* Whether a type of symbol only declares something, and names no address. */
#ifndef CPU_HAS_DECLARATIONS
#define cpu_is_declaration(type) false
#endif

/* Whether an e_machine is this CPU's, if it has more than CPU_MACHINE. */
#ifndef CPU_IS_MACHINE
#define CPU_IS_MACHINE(machine) ((machine) == CPU_MACHINE)
#endif

/* Whether an OSABI from the range that each CPU has for itself is harmless. */
#ifndef CPU_TAKES_OSABI
#define CPU_TAKES_OSABI(os) false
#endif

/*
 * A check of e_flags and attributes. cpu_check_abi gives NULL, or a
 * KLD_REASON why the object cannot run with these features.
 */
#ifndef CPU_CHECKS_ABI
#define cpu_check_abi(abi, features) NULL
#endif

/*
 * Build attributes, in a section of CPU_ATTRIBUTES_TYPE under the name
 * CPU_ATTRIBUTES_VENDOR. cpu_tag_is_text says which tags have a string.
 */
#ifndef CPU_ATTRIBUTES_TYPE
#define CPU_ATTRIBUTES_TYPE   0U
#define CPU_ATTRIBUTES_VENDOR ""
#define cpu_tag_is_text(tag)  false
#endif

/*
 * Features that the compiler knows the kernel to have, which are added to the
 * port's. The commands define KLD_CROSS, since they load for other kernels.
 */
#ifndef CPU_KERNEL_FEATURES
#define CPU_KERNEL_FEATURES 0U
#endif

/*
 * For kobj pack. A pinned addend means something else in a field than in an
 * entry, so it stays where it is. A type that parts its symbol from its addend
 * gives another result if bytes move from one to the other.
 */
#ifndef CPU_PINS_ADDEND
#define CPU_PINS_ADDEND(type) false
#endif
#ifndef CPU_PARTS_ADDEND
#define CPU_PARTS_ADDEND(type) false
#endif

/*
 * For the commands. CPU_MODELS lists what --cpu takes, as { name, features },
 * pairs. cpu_features_of gives those of the least kernel that an ABI fits, and
 * CPU_CONVENTIONS is those among them that --cpu leaves alone.
 */
#ifndef CPU_MODELS
#define CPU_MODELS
#define cpu_features_of(abi) 0U
#endif
#ifndef CPU_CONVENTIONS
#define CPU_CONVENTIONS 0U
#endif

#endif
