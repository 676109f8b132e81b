/* The handler's types.h, as tables for use at run time. */
#include "apply.h"
#include "rows.h"

#define MAIN RARE
#define REFUSED(...)

enum {
#define RARE(number, ...) ROW_##number,
#include <types.h>
#undef RARE
};

static const struct kld_howto howtos[] = {
#define RARE(number, name, ...) KLD_HOWTO(number, __VA_ARGS__),
#include <types.h>
#undef RARE
};

/* For each type this holds 1 + the index of its row, or 0 if it has none. */
static const unsigned char row_of_type[] = {
#define RARE(number, ...) [number] = ROW_##number + 1,
#include <types.h>
#undef RARE
};

#undef REFUSED

static const struct named_type {
	const char *name;
	unsigned short type;
	unsigned char refusal;
} named_types[] = {
#define RARE(number, name, ...)	       { #name, number, 0 },
#define REFUSED(number, name, refusal) { #name, number, KLD_REFUSED_##refusal },
#include <types.h>
#undef REFUSED
#undef RARE
};

#undef MAIN

/* A small build has few rows, and searches them. */
KLD_STAGE const struct kld_howto *
kld_howto(uint32_t type)
{
	type &= CPU_TYPE_MASK;
	if (KLD_CONFIG_FAST)
		return type < sizeof(row_of_type) && row_of_type[type] != 0 ?
		    &howtos[row_of_type[type] - 1] :
		    NULL;
	for (size_t i = 0; i < KLD_COUNT_OF(howtos); i++) {
		if (howtos[i].type == type)
			return &howtos[i];
	}
	return NULL;
}

static const struct named_type *
named_type(uint32_t type)
{
	for (size_t i = 0; i < KLD_COUNT_OF(named_types); i++) {
		if (named_types[i].type == (type & CPU_TYPE_MASK))
			return &named_types[i];
	}
	return NULL;
}

KLD_STAGE const char *
kld_type_name(uint32_t type)
{
	const struct named_type *row = named_type(type);

	return row ? row->name : NULL;
}

KLD_STAGE const char *
kld_type_refusal(uint32_t type)
{
	const struct named_type *row = named_type(type);

	switch (row ? (enum kld_refusal)row->refusal : KLD_REFUSED_OTHER_ABI) {
	case KLD_REFUSED_TLS:
		return "this type is for thread-local storage (TLS), which a "
		       "module cannot have; use plain or per-CPU variables";
	case KLD_REFUSED_DYNAMIC:
		return "this type is for a dynamic linker; "
		       "build a plain relocatable object";
	case KLD_REFUSED_STATIC_BASE:
		return "this type counts from a base register that no kernel "
		       "sets for a module; build without the option for it";
	case KLD_REFUSED_OBSOLETE:
		return "this type is obsolete or private, and has no agreed "
		       "meaning; build with a current assembler";
	case KLD_REFUSED_OTHER_ABI:
		break;
	}
	return "this type belongs to a variant of the ABI that the loader "
	       "does not follow; build the module as the kernel is built";
}

KLD_NOINLINE enum kld_verdict
apply_by_table(const struct kld_howto *howto, const struct kld_fixup *fixup)
{
	return kld_apply(howto, fixup);
}

/* A call that needs a stub comes here twice, so the main calls are folded. */
KLD_STAGE enum kld_verdict
kld_apply_any(const struct kld_howto *howto, const struct kld_fixup *fixup)
{
#define REFUSED(...)
#define RARE(...)
#define MAIN(number, ...)                                                \
	if (KLD_FOLDS_ALL && howtos[ROW_##number].use == KLD_USE_CALL && \
	    howto == &howtos[ROW_##number])                              \
		return kld_apply(&howtos[ROW_##number], fixup);
#include <types.h>
#undef MAIN
#undef RARE
#undef REFUSED
	return apply_by_table(howto, fixup);
}
