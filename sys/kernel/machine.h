/* What each machine supplies to the reference kernel, and calls in it. */
#ifndef KERNEL_MACHINE_H
#define KERNEL_MACHINE_H

#include <kernel/protocol.h>
#include <kobj/description.h>
#include <kobj/loader.h>

#define NORETURN __attribute__((noreturn))

/* A machine with larger pages says so on the command line. */
#ifndef PAGE_BYTES
#define PAGE_BYTES 4096UL
#endif

/* A small machine defines this and all of these, before any header is read. */
#ifndef MACHINE_HAS_OWN_SIZES
#define MEMORY_BYTES	 ARENA_SIZE /* for modules and for the heap */
#define STACK_RESERVE	 8192 /* more than the kernel needs between two guards */
#define REQUEST_BYTES	 FRAME_MAX
#define HELD_TEXT_BYTES	 1024 /* that wait to be sent to the workstation */
#define FILE_BLOCK_BYTES 16384
#define SYMBOL_BUCKETS	 8192
#define NAME_BUCKETS	 1024
#endif

enum page_access { PAGE_NONE, PAGE_DATA, PAGE_RODATA, PAGE_TEXT };

struct machine {
	kld_addr_t text_start, text_end;
	/* The arena appears at both; the kernel uses one. */
	kld_addr_t near_arena, far_arena;
	unsigned features;
};

/* Called by the start code, with the MMU on and breaks held. */
NORETURN void kernel_main(const struct machine *);

/*
 * Called on a trap, with a stack of its own. The address is the one that was
 * touched, if there is one. The link may be the last return address.
 */
struct trap {
	const char *cause; /* NULL for a break */
	const kld_addr_t *address;
	kld_addr_t pc, link;
};
NORETURN void kernel_trap(const struct trap *);

/* The stream to and from the workstation. If it ends, the machine stops. */
void machine_send(const void *, size_t);
void machine_receive(void *, size_t);
/* Sleep until a request is coming, and forget the breaks sent before it. */
void machine_await_request(void);
NORETURN void machine_stop(void);

/* Change whole pages. */
void machine_protect(kld_addr_t, size_t, enum page_access);
/* Make written text visible to instruction fetch. */
void machine_sync(kld_addr_t, size_t);

/* Call a function. Throwing the handle, even from a trap, ends the call. */
void machine_try(void (*)(void *), void *, void **handle);
NORETURN void machine_throw(void *handle);
/* A break that is held traps as soon as it is allowed. */
void machine_allow_breaks(bool);

/* Turn on any protection that a bound module was built for. Optional. */
void machine_harden(const struct kld_object *);
/* Give the number of instructions run since the last call. Optional. */
unsigned long machine_lap(void);

/* Small objects. The size is not zero. */
void *heap_alloc(size_t);
void heap_free(void *, size_t);

/* Offer a symbol to modules. Nothing else in the kernel is visible to them. */
#define EXPORT_AS(name, symbol, flags)                                        \
	static const struct kld_export_entry export_##name                    \
	    __attribute__((used, section("link_set_exports"),                 \
		aligned(sizeof(void *)))) = { #name, (kld_addr_t) & (symbol), \
		    flags }
#define EXPORT(function) EXPORT_AS(function, function, KLD_FUNCTION)

extern const struct kld_export_entry __start_link_set_exports[],
    __stop_link_set_exports[];

/* A module may bring its own of the compiler's helpers. */
#define WEAK_PREFIX "_"

/* Tell kobj link of the near arena, and of the features of the usual core. */
#define DESCRIBE_KERNEL(arena, core)                                         \
	KLD_DESCRIBE(.page_size = PAGE_BYTES, .features = (core),            \
	    .has_depends = true, .flags = KLD_SPLIT_INIT, .base = (arena),   \
	    .weak_prefix = WEAK_PREFIX, .exports = __start_link_set_exports, \
	    .exports_end = __stop_link_set_exports)

#endif
