/* What the rest of a module does with its .init sections. */
#ifndef KOBJ_RELOC_INIT_USE_H
#define KOBJ_RELOC_INIT_USE_H

/* These are bits, and a prelinked module stores them. */
enum kld_init_use {
	KLD_INIT_UNUSED = 0,
	/* Lasting code refers to them, so no other module may come there. */
	KLD_INIT_USED_BY_CODE = 1,
	/* Lasting data points at them, so they may be needed at any time. */
	KLD_INIT_USED_BY_DATA = 2
};

#endif
