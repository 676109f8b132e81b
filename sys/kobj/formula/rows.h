/* The handler's relocation types, by number. */
#ifndef KOBJ_FORMULA_ROWS_H
#define KOBJ_FORMULA_ROWS_H

#include "../target.h"

/* The howto of a type, or NULL if the handler applies no such type. */
KLD_STAGE const struct kld_howto *kld_howto(uint32_t type);

/* The name of a type without CPU_TYPE_PREFIX, or NULL if it has no row. */
KLD_STAGE const char *kld_type_name(uint32_t type);

/* Why a type that has a name but no howto is refused, and what to do. */
KLD_STAGE const char *kld_type_refusal(uint32_t type);

/* Apply a fixup whose howto is known only at run time. */
KLD_STAGE enum kld_verdict kld_apply_any(const struct kld_howto *,
    const struct kld_fixup *);

#endif
