/* What each symbol stands for, in a form that is the same for every target. */
#ifndef KOBJ_SYMBOL_BINDINGS_H
#define KOBJ_SYMBOL_BINDINGS_H

#include "../input/symbol.h"

/* The two arrays go by the symbols' indices. */
struct kld_bindings {
	struct kld_symbols symbols;
	kld_addr_t *addresses;
	uint16_t *flags; /* the symbol's own, its section's, and binding's */
	uint32_t handle_section; /* no earlier one can hold __dso_handle */
	bool any_pending;
};

#endif
