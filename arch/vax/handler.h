/*
 * VAX. A displacement is plain data at any alignment, counted from its own
 * end. One of 32 bits reaches every address, so no reference needs a GOT or a
 * stub, and PIC's relocations are computed as in a static link.
 */
#ifndef VAX_HANDLER_H
#define VAX_HANDLER_H

#define KLD_WORD_BITS	32
#define CPU_NAME	"VAX"
#define CPU_MACHINE	75
#define CPU_TYPE_PREFIX "R_VAX_"

#include "../../sys/kobj/howto.h"

#define CPU_LAZY_STUB_SIZE 36U
/* The stub has saved the registers, so it skips the function's entry mask. */
#define CPU_LAZY_ENTRY	   2U

/* Returns where the slot must lead until the symbol is bound. */
KLD_PER_TARGET kld_word_t cpu_write_lazy_stub(const struct kld_lazy_stub *);

#endif
