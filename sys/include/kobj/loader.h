/*
 * The loader, as a kernel calls it. Its names begin with kld_ so that it can
 * share a kernel with NetBSD's kobj(9). The caller serialises all calls that
 * use one port.
 */
#ifndef KOBJ_LOADER_H
#define KOBJ_LOADER_H

#include <kobj/port.h>

/*
 * Functions that return int give 0, one of these, or the error of a hook,
 * and have then printed the cause. Every Unix agrees on these numbers.
 */
#define KLD_ENOEXEC 8 /* a bad object, or one that cannot be bound */
#define KLD_ENOMEM  12
#define KLD_EINVAL  22 /* a truncated file, bad order or bad request */
#define KLD_EFBIG   27 /* past one of the port's limits */

/* The file: memory at any alignment or, if that is NULL, a callback. */
struct kld_source {
	const void *memory;
	int (*read)(void *cookie, void *buffer, size_t size, size_t offset);
	void *cookie;
	size_t size;
};

/* Bind calls on first use, where the CPU's handler can. */
#define KLD_LAZY	 0x1U
/* Give .init sections pages of their own, for kld_free_init(). */
#define KLD_SPLIT_INIT	 0x2U
/* Publish nothing. kld_lookup_in() finds the object's global symbols. */
#define KLD_PRIVATE	 0x4U
/* Bind to other modules in kld_load(), for they are all there already. */
#define KLD_BIND_NOW	 0x8U
/* Use the object's own definitions always, even weak ones. */
#define KLD_NEVER_YIELD	 0x10U
/*
 * Leave global symbols to the port, which learns them from kld_symbol(). The
 * loader records none, and asks the port for the missing imports at affix.
 * It asks even about a hidden reference.
 */
#define KLD_PORT_EXPORTS 0x20U

/*
 * An order fills in a rank per section, by section index. Lower ranks come
 * first in their segment, and equal ranks keep the file's order. Every rank
 * starts as 0. Names and sizes can be queried, but no addresses yet.
 */
typedef int kld_order_fn(struct kld_object *, const void *arg, unsigned *ranks);

struct kld_request {
	const char *name; /* for messages; copied */
	struct kld_source source;
	unsigned flags;
	kld_order_fn *order; /* or NULL */
	const void *order_arg;
	void *owner; /* the caller's own; see kld_owner() */
};

/* The argument of kld_order_by_text(): an order file. */
struct kld_order_text {
	const char *name;
	const char *text;
	size_t size;
};

/* The argument of kld_order_at_random(). */
struct kld_shuffle {
	/* Give 32 random bits. */
	uint32_t (*random)(void *cookie);
	void *cookie;
	/* The sections that this file lists stay together. May be NULL. */
	const struct kld_order_text *keep;
};

struct kld_section_info {
	const char *name;
	struct kld_memory memory;
	enum kld_segment segment;
};

struct kld_symbol_info {
	const char *name;
	kld_addr_t address; /* as a pointer to it would be: Thumb code is odd */
	size_t size;
	unsigned section; /* an index, or 0 if it lies in none */
	unsigned char info, other; /* ELF's st_info and st_other */
	bool defined; /* by this object, and in memory or absolute */
	bool exported; /* defined, and for other modules to use */
};

struct kld_stub_info {
	const char *name; /* of the symbol that it was made for */
	kld_addr_t address;
	size_t size;
};

/*
 * Step one: copy the object into memory and relocate all that does not
 * depend on another module. Addresses are then final, and the source and the
 * request are not used again. Until step two, a pointer to a definition that
 * may yet yield leads to the object's own. A failure leaves nothing behind.
 */
KLD_PER_TARGET int kld_load(const struct kld_port *, const struct kld_request *,
    struct kld_object **);

/*
 * Step two: bind the remaining imports, sync the caches, protect the segments
 * and publish the exports. The object can then run. A failure unloads it.
 */
KLD_PER_TARGET int kld_affix(struct kld_object *);

/* Withdraw the exports and free everything, after either step. */
void kld_unload(struct kld_object *);

/* Withdraw the exports only, from an object whose memory must stay a while. */
void kld_withdraw(struct kld_object *);

/*
 * Free all that an affixed object knows of its sections, symbols and stubs.
 * Its exports, segments and constructors stay. A failure changes nothing.
 */
int kld_trim(struct kld_object *);

/* Unmap the .init sections of an object loaded with KLD_SPLIT_INIT. */
void kld_free_init(struct kld_object *);

/* Run an affixed object's constructors, or destructors, by priority. */
void kld_construct(const struct kld_object *);
void kld_destruct(const struct kld_object *);

/* A kld_order_fn for order files. A port that has no use for it omits it. */
int kld_order_by_text(struct kld_object *, const void *, unsigned *);
/* A kld_order_fn that makes every order of the sections equally likely. */
int kld_order_at_random(struct kld_object *, const void *, unsigned *);

/* An affixed object's own global symbol, published or not; else NULL. */
const struct kld_definition *kld_lookup_in(const struct kld_object *,
    const char *name);

void *kld_owner(const struct kld_object *);
/* The e_flags of its file, which on some CPUs name its calling convention. */
uint32_t kld_elf_flags(const struct kld_object *);
struct kld_memory kld_segment(const struct kld_object *, enum kld_segment);

/*
 * Sections keep their ELF indices. So do symbols, except on a CPU whose labels
 * are dropped. False means "not loaded".
 */
unsigned kld_section_count(const struct kld_object *);
bool kld_section(const struct kld_object *, unsigned,
    struct kld_section_info *);
unsigned kld_symbol_count(const struct kld_object *);
void kld_symbol(const struct kld_object *, unsigned, struct kld_symbol_info *);

/* The first section of a name; for a link set, all of that name as one. */
bool kld_find_section(const struct kld_object *, const char *,
    struct kld_memory *);

/* Call a function for each stub in use. */
void kld_each_stub(const struct kld_object *,
    void (*)(void *, const struct kld_stub_info *), void *);

/* Name the symbol, stub or section that holds an address, if any does. */
bool kld_locate(const struct kld_object *, kld_addr_t, const char **name,
    kld_addr_t *offset);

/*
 * Print through the port. The format takes %s, %u and %lx. Control bytes in
 * a %s are escaped, so that a name from a file stays text.
 */
void kld_print(const struct kld_port *, const char *, ...)
    __attribute__((format(printf, 2, 3)));

#endif
