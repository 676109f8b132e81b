/* A file's symbols, in a form that is the same for every target. */
#ifndef KOBJ_INPUT_SYMBOL_H
#define KOBJ_INPUT_SYMBOL_H

#include "../support/hash.h"

/* What the file says of a symbol, beside the flags of a definition. */
#define KLD_UNDEFINED 0x004U
#define KLD_EXPORTED  0x008U
/* A definition elsewhere may serve: it is undefined, or it can yield. */
#define KLD_SOUGHT    0x010U

/* What its section adds. */
#define KLD_NOT_LOADED 0x020U
#define KLD_IN_INIT    0x040U

/* What binding adds. */
#define KLD_PROVIDED 0x080U /* the loader defines it, as ld would */
#define KLD_IMPORTED 0x100U
#define KLD_PENDING  0x200U /* a module may yet define it */
#define KLD_ABSENT   0x400U /* it is weak, and no one defines it */
#define KLD_NEEDED   0x800U /* a pending relocation names it */

struct kld_symbol {
	uint32_t name;
	unsigned char info, other;
	uint16_t flags;
	kld_addr_t value;
	uint32_t size;
	uint32_t section; /* 0 if it is absolute or undefined */
};

/* There is always a symbol 0. The names are padded. */
struct kld_symbols {
	const struct kld_symbol *all;
	const char *names;
	uint32_t count;
	uint32_t first_global; /* those before it are all local */
	const uint32_t *hashes; /* from that one on, if the build is fast */
};

/* An assembler's own labels begin with ".L". The name must be padded. */
static inline bool
kld_is_label(const char *name)
{
	return KLD_LOAD(16, name, true) == ('.' << 8 | 'L');
}

static inline const char *
kld_symbol_name(const struct kld_symbols *symbols, size_t index)
{
	return symbols->names + symbols->all[index].name;
}

/* The hash of a global symbol's name. */
KLD_INLINE kld_addr_t
kld_symbol_hash(const struct kld_symbols *symbols, size_t index)
{
	return KLD_CONFIG_FAST ?
	    symbols->hashes[index - symbols->first_global] :
	    kld_hash(kld_symbol_name(symbols, index));
}

#endif
