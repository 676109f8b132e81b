/* The handler's table of relocation types, for use at run time. */
#include "apply.h"

#define MAIN RARE

enum {
#define RARE(number, ...) ROW_##number,
#include <types.h>
#undef RARE
};

static const struct kld_howto howtos[] = {
#define RARE(number, name, ...) KLD_HOWTO(#name, __VA_ARGS__),
#include <types.h>
#undef RARE
};

/* By type: its row and one more, or 0. */
static const unsigned char rows[] = {
#define RARE(number, ...) [number] = ROW_##number + 1,
#include <types.h>
#undef RARE
};

#undef MAIN

KLD_PER_TARGET const struct kld_howto *
kld_howto(uint32_t type)
{
	if (type >= sizeof(rows) || rows[type] == 0)
		return NULL;
	return &howtos[rows[type] - 1];
}

KLD_APART enum kld_verdict
apply_by_table(const struct kld_howto *howto, const struct kld_fixup *fixup)
{
	return kld_apply(howto, fixup);
}

/* A call that needs a stub comes here twice, so the main calls are folded. */
KLD_PER_TARGET enum kld_verdict
kld_apply_any(const struct kld_howto *howto, const struct kld_fixup *fixup)
{
#define RARE(...)
#define MAIN(number, ...)                                            \
	if (KLD_FOLDS && howtos[ROW_##number].use == KLD_USE_CALL && \
	    howto == &howtos[ROW_##number])                          \
		return kld_apply(&howtos[ROW_##number], fixup);
#include <types.h>
#undef MAIN
#undef RARE
	return apply_by_table(howto, fixup);
}
