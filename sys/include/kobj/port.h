/* What a kernel supplies to the loader. */
#ifndef KOBJ_PORT_H
#define KOBJ_PORT_H

#include <kobj/table.h>

struct kld_object;

/* Module memory runs at one address, and may be written through another. */
struct kld_memory {
	kld_addr_t address;
	unsigned char *bytes;
	size_t size;
};

/* In one piece of memory, segments lie in this order. Many are empty. */
enum kld_segment {
	KLD_TEXT,
	KLD_INIT_TEXT,
	KLD_RODATA,
	KLD_INIT_RODATA,
	KLD_DATA,
	KLD_INIT_DATA,
	KLD_SEGMENTS
};

enum kld_access { KLD_READ_EXECUTE, KLD_READ_ONLY };

#define KLD_FUNCTION 0x1U
#define KLD_WEAK     0x2U
/* A direct call must go through a stub, as to PIC on MIPS. */
#define KLD_BY_STUB  0x1000U

/* A global symbol of the kernel or of a module. */
struct kld_definition {
	struct kld_node node;
	kld_addr_t address; /* as a pointer to it would be */
	struct kld_object *object; /* NULL for the kernel's */
	unsigned flags;
	/* The loader's own: the next definition of the same name. */
	struct kld_definition *shadowed;
};

/*
 * A scope is anything that can find a symbol by its name and kld_hash(). It
 * sets the address and the flags, and the object if the symbol is a module's.
 * Finding writes nothing else, so a scope can be const.
 */
struct kld_scope {
	bool (*find)(const struct kld_scope *, const char *name,
	    kld_addr_t hash, struct kld_definition *);
};

/*
 * Input past a limit is refused. A zero selects the default. This is part of
 * struct kld_description, whose version must change with it.
 */
struct kld_limits {
	size_t file_size;
	size_t memory_size;
	size_t sections;
	size_t symbols;
	size_t name_length;
	size_t order_size;
	size_t glob_steps;
};

#define KLD_MAX_FILE_SIZE   (1UL << 30)
#define KLD_MAX_MEMORY_SIZE (1UL << 29)
#define KLD_MAX_SECTIONS    (1UL << 22)
#define KLD_MAX_SYMBOLS	    (1UL << 22)
#define KLD_MAX_NAME_LENGTH (1UL << 13)
#define KLD_MAX_ORDER_SIZE  (1UL << 26)
#define KLD_MAX_GLOB_STEPS  (1UL << 28)
#define KLD_MAX_GLOB_BYTES  (1UL << 20) /* this one cannot be changed */

/* A port outlives its objects. Every hook is given the cookie first. */
struct kld_port {
	void *cookie;

	/* The loader's tables. The size is never zero; failure is NULL. */
	void *(*alloc)(void *, size_t);
	void (*free)(void *, void *, size_t);

	/*
	 * Find memory->size bytes of writable, page-aligned memory, and set
	 * the address and the pointer. The loader first wishes for memory
	 * from low to high, inclusive, where branches reach the kernel; if
	 * that fails it asks again for any. A port may ignore the wish.
	 */
	int (*map)(void *cookie, struct kld_memory *, kld_addr_t low,
	    kld_addr_t high);
	/* All that map gave; in parts only after kld_free_init(). */
	void (*unmap)(void *, const struct kld_memory *);

	/* Make written text visible to instruction fetch. May be NULL. */
	void (*sync)(void *, const struct kld_memory *);
	/* Take write access from whole pages. May be NULL. */
	int (*protect)(void *, const struct kld_memory *, enum kld_access);

	/* Messages are lines, delivered in pieces that are not terminated. */
	void (*print)(void *, const char *, size_t);

	/*
	 * The global symbols. The loader adds and removes those of modules.
	 * A port adds the kernel's with kld_define(), or else answers for
	 * them in resolve, by setting the address and the flags, or in scope.
	 * With no table, every module is private.
	 */
	struct kld_table *symbols;
	bool (*resolve)(void *, const char *, struct kld_definition *);

	/*
	 * The user is being bound to the provider, which must now stay until
	 * the user is unloaded. A pair may be told again. May be NULL.
	 */
	int (*hold)(void *, struct kld_object *user,
	    struct kld_object *provider);

	/*
	 * A lazy call could not be bound, and the cause has been printed.
	 * Abandon the call, or return to have the binding tried again.
	 * Needed only with KLD_LAZY.
	 */
	void (*unbound)(void *, struct kld_object *, const char *name);

	size_t page_size; /* a power of two; with no MMU, map's alignment */
	kld_addr_t text_start, text_end; /* the kernel's; zeros for no wish */
	unsigned features; /* of this CPU, from <kobj/features.h> */

	/* Sections to load though they lack SHF_ALLOC. Ends with NULL. */
	const char *const *extra_sections;

	struct kld_limits limits;

	/* All that follows may be NULL. */

	const struct kld_scope *scope;

	/*
	 * Whether the user requires the provider, directly or not. Only then
	 * does the user's weak definition yield to the provider's.
	 */
	bool (*depends)(void *, struct kld_object *user,
	    struct kld_object *provider);
	/*
	 * A variable of the user's has yielded to the provider's at this
	 * address, so the user may come to construct it. This follows hold.
	 */
	void (*share)(void *, struct kld_object *user,
	    struct kld_object *provider, kld_addr_t);

	/*
	 * In place of map: find memory->size bytes for one segment, so aligned.
	 * The port may enlarge the size. Each segment is unmapped by itself.
	 */
	int (*map_segment)(void *, struct kld_memory *, enum kld_segment,
	    size_t align);

	/*
	 * The .init pages are done with, but lasting code refers to them. Make
	 * them fault, and keep their addresses until they are unmapped.
	 */
	void (*discard)(void *, const struct kld_memory *);

	/*
	 * Take or give back a lock on the symbols. The loader holds it to
	 * change them, and a lazy call to search them and to call hold.
	 */
	void (*lock)(void *, bool take);
};

/* Add a symbol unless its name is taken; then return the one that has it. */
struct kld_definition *kld_define(struct kld_table *, struct kld_definition *,
    const char *name);
struct kld_definition *kld_lookup(const struct kld_table *, const char *name);

/* Search the table, the scope and resolve, as an import does. */
bool kld_find_symbol(const struct kld_port *, const char *name,
    struct kld_definition *);

/*
 * The loader gives a crowded table more buckets, and keeps them while it stays
 * crowded. A port that is about to discard its table frees them with this.
 */
void kld_release_buckets(const struct kld_port *);

#endif
