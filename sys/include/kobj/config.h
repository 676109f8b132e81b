/*
 * What a build of the loader includes. With nothing defined it has everything.
 * KLD_SMALL and KLD_TINY are presets, and a build may also define any switch
 * as 0 or 1. A module that needs what was left out is refused.
 */
#ifndef KOBJ_CONFIG_H
#define KOBJ_CONFIG_H

#if defined(KLD_SMALL) || defined(KLD_TINY)
#define KLD_CONFIG_DEFAULT 0
#else
#define KLD_CONFIG_DEFAULT 1
#endif

/* Objects as compilers write them, and not only prelinked ones. */
#ifndef KLD_CONFIG_PLAIN
#ifdef KLD_TINY
#define KLD_CONFIG_PLAIN 0
#else
#define KLD_CONFIG_PLAIN 1
#endif
#endif

/* What kobj pack --prelink writes. */
#ifndef KLD_CONFIG_PRELINKED
#define KLD_CONFIG_PRELINKED 1
#endif

/* Sentences that explain a failure. Else it has a code and a name. */
#ifndef KLD_CONFIG_MESSAGES
#define KLD_CONFIG_MESSAGES KLD_CONFIG_DEFAULT
#endif

/* Code and buffers that only save time. */
#ifndef KLD_CONFIG_FAST
#define KLD_CONFIG_FAST KLD_CONFIG_DEFAULT
#endif

/*
 * What compilers do not emit from C and C++ by default: CREL, relocation
 * types for hand-written assembly, symbol versions, 65,280 sections or more,
 * and sections whose flags do not suit their names.
 */
#ifndef KLD_CONFIG_RARE
#define KLD_CONFIG_RARE KLD_CONFIG_DEFAULT
#endif

/* A GOT, for position-independent code. */
#ifndef KLD_CONFIG_GOT
#define KLD_CONFIG_GOT KLD_CONFIG_DEFAULT
#endif

/* Another layout when the first has too little room for stubs, and islands. */
#ifndef KLD_CONFIG_RELAYOUT
#define KLD_CONFIG_RELAYOUT \
	(KLD_CONFIG_DEFAULT || KLD_CONFIG_GOT || KLD_CONFIG_PENDING)
#endif

/* Asking the port for memory near the kernel's text. */
#ifndef KLD_CONFIG_NEAR
#define KLD_CONFIG_NEAR KLD_CONFIG_DEFAULT
#endif

/*
 * Binding to modules that arrive between kld_load() and kld_affix(), and lazy
 * binding. Else every load is as with KLD_BIND_NOW.
 */
#ifndef KLD_CONFIG_PENDING
#define KLD_CONFIG_PENDING KLD_CONFIG_DEFAULT
#endif

/* Several modules' definitions of one name, and the port's depends hook. */
#ifndef KLD_CONFIG_SHARING
#define KLD_CONFIG_SHARING KLD_CONFIG_DEFAULT
#endif

/* A request's order, and the port's extra sections. */
#ifndef KLD_CONFIG_ORDER
#define KLD_CONFIG_ORDER KLD_CONFIG_DEFAULT
#endif

/* Installing modules in flash, and attaching to them: <kobj/flash.h>. */
#ifndef KLD_CONFIG_FLASH
#define KLD_CONFIG_FLASH KLD_CONFIG_DEFAULT
#endif

/* Giving back .init sections. Else kld_free_init() does nothing. */
#ifndef KLD_CONFIG_FREE_INIT
#define KLD_CONFIG_FREE_INIT KLD_CONFIG_DEFAULT
#endif

#endif
