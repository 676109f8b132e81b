/* An object as the phases of the loader share it. Nothing here is public. */
#ifndef KOBJ_OBJECT_H
#define KOBJ_OBJECT_H

#include <kobj/loader.h>

#include "elf_constants.h"
#include "hash.h"

#define KLD_UNLOADED KLD_SEGMENTS

/* No limit is higher, so that sums of a few sizes fit in 32 bits. */
#define KLD_CEILING (1UL << 30)

/* A request's flag for tools, which read the headers of kernels too. */
#define KLD_ANY_TYPE 0x8000U

#define KLD_NO_TLS                                                    \
	"is thread-local storage (TLS), which a module cannot have; " \
	"use plain or per-CPU variables"

/* Sections that are not plain must lie together with others of their set. */
enum kld_role {
	KLD_ALONE,
	KLD_LINK_SET,
	KLD_FOLLOWER, /* SHF_LINK_ORDER */
	KLD_CONSTRUCTORS,
	KLD_DESTRUCTORS
};

struct kld_section {
	const char *name;
	size_t file_offset, size, align;
	kld_addr_t address;
	uint32_t type, flags, link, info;
	uint32_t leader; /* the first of its set, or itself */
	uint32_t position; /* in the layout, if the object has followers */
	uint32_t next_array; /* of constructors or destructors, or 0 */
	unsigned char segment, role;
	unsigned char symbol_state; /* of what it defines: is it loaded? */
};

/* The loader adds these after the file's own sections. */
enum { KLD_COMMON_SECTION, KLD_GOT_SECTION, KLD_ADDED_SECTIONS };

/* The first two states have an address that a relocation can simply use. */
enum kld_state {
	KLD_DEFINED,
	KLD_IMPORTED,
	KLD_ABSENT, /* weak, and defined by no one */
	KLD_WAITING, /* for affix, when other modules may define it */
	KLD_MISSING,
	KLD_DISCARDED /* in a section that is not loaded */
};

/* Flags of a symbol, beside KLD_FUNCTION and KLD_WEAK. */
#define KLD_OFFERED	 0x04U /* its definition here is for export */
#define KLD_WANTED	 0x08U /* a relocation waits for it */
#define KLD_CLAIMED_SLOT 0x10U /* that relocation has room in the GOT */
#define KLD_CLAIMED_STUB 0x20U /* or for a stub: a bit per instruction set */
#define KLD_HAS_STUB	 0x80U /* an import whose size is now its stub */
#define KLD_OF_LAYOUT	 0xf0U

struct kld_symbol {
	kld_addr_t address; /* an offset until its section is placed */
	uint32_t name;
	union {
		uint32_t size;
		uint32_t stub; /* its offset in the module, and its mode */
	};
	uint32_t section; /* 0 if it lies in none */
	unsigned char info, other, state, flags;
};

/* Zeros follow the text, so that it can be read a word at a time. */
struct kld_strings {
	char *text;
	size_t size;
};

#define KLD_STRING_PADDING sizeof(kld_addr_t)

/* A stub or a GOT slot. The node names its kind and keys its destination. */
struct kld_entry {
	struct kld_node node;
	struct kld_entry *next;
	kld_addr_t address;
	uint32_t symbol, size;
};

/* A stretch of the module that the loader fills with entries. */
struct kld_area {
	struct kld_table table;
	struct kld_entry *entries;
	size_t count;
	kld_addr_t address;
	size_t wanted; /* of the layout */
	size_t room; /* what the layout gave */
	size_t used, claimed; /* now, and at most by waiting relocations */
};

/* A segment. Its tail holds stubs in text, the GOT, or lazy slots in data. */
struct kld_extent {
	size_t offset;
	size_t size; /* of its sections */
	size_t padded_size;
	struct kld_area tail;
};

/* Small records that are freed all at once. */
struct kld_pool {
	struct kld_chunk *chunks;
	unsigned char *next;
	size_t left;
};

struct kld_set {
	struct kld_node node;
	uint32_t leader, flags;
	uint32_t first, last; /* in the layout */
};

struct kld_keyed {
	uint32_t key, index;
};

struct kld_object {
	const struct kld_port *port;
	void *owner;
	unsigned flags; /* of the request */
	uint32_t elf_flags;
	struct kld_limits limits;

	/* Facts of the target, for the phases that are compiled only once. */
	unsigned word_size;
	unsigned mode_bit; /* of a function's address: its instruction set */
	kld_addr_t last_address;

	struct kld_section *sections;
	struct kld_symbol *symbols, *globals; /* all, and the first not local */
	uint32_t section_count, symbol_count;
	uint32_t names_section, symbol_table, long_indices; /* sections, or 0 */
	struct kld_strings section_names, symbol_names; /* may be one */

	struct kld_memory memory;
	struct kld_extent segments[KLD_SEGMENTS];
	struct kld_area *islands; /* before and after each section, or NULL */
	struct kld_pool entries;
	uint32_t constructors, destructors; /* the first array of each */
	bool init_freed;
	bool overflowed; /* a stub or a slot has found no room */

	struct kld_definition *exports;
	uint32_t import_count, offer_count, export_count;

	/* Only until the end of affix. */
	struct kld_waiting *waiting, **last_waiting;
	struct kld_pool waiting_pool;
	bool any_unbound; /* some symbol waits */

	/* Only until the end of load. */
	struct kld_source source;
	unsigned char *window;
	struct kld_keyed *sequence; /* the loaded sections, and as many spare */
	uint32_t loaded_count;
	struct kld_table sets;
	struct kld_pool set_pool;
	bool sets_need_order; /* one has several members, or is an array */

	size_t allocated_size;
	char name[];
};

static inline unsigned char *
kld_bytes_at(const struct kld_object *object, kld_addr_t address)
{
	return object->memory.bytes + (address - object->memory.address);
}

static inline size_t
kld_all_sections(const struct kld_object *object)
{
	return (size_t)object->section_count + KLD_ADDED_SECTIONS;
}

/* Add a section to those that are loaded. */
static inline void
kld_enlist(struct kld_object *object, struct kld_section *section,
    uint32_t index)
{
	object->sequence[object->loaded_count++].index = section->leader =
	    index;
	section->symbol_state = KLD_DEFINED;
}

static inline bool
kld_is_text(unsigned segment)
{
	return segment <= KLD_INIT_TEXT;
}

/* What follows a prefix in a name, or NULL if it is not there. */
static inline const char *
kld_after(const char *name, const char *prefix)
{
	while (*prefix != '\0') {
		if (*name++ != *prefix++)
			return NULL;
	}
	return name;
}

/* Whether a name is the stem itself, or the stem, a dot and more. */
static inline bool
kld_has_stem(const char *name, const char *stem)
{
	const char *rest;

	/* Nearly all names begin with a dot, and differ just after it. */
	if (name[0] == '\0' || name[1] != stem[1])
		return false;
	rest = kld_after(name, stem);
	return rest != NULL && (*rest == '\0' || *rest == '.');
}

/* print.c: a line that begins with the object's name. Returns the error. */
int kld_fail(const struct kld_object *, int, const char *, ...)
    __attribute__((format(printf, 3, 4), cold));
int kld_past_limit(const struct kld_object *, const char *what, size_t limit)
    __attribute__((cold));

/* scratch.c: failure is printed. Only kld_alloc() gives zeros. */
void *kld_alloc(const struct kld_object *, size_t count, size_t size);
void *kld_alloc_raw(const struct kld_object *, size_t count, size_t size);
void kld_free(const struct kld_object *, void *, size_t count, size_t size);
void *kld_pool_extend(const struct kld_object *, struct kld_pool *, size_t);
void kld_pool_free(const struct kld_object *, struct kld_pool *);
int kld_table_create(const struct kld_object *, struct kld_table *, size_t);
void kld_table_destroy(const struct kld_object *, struct kld_table *);

/* The size is that of a small structure which holds a pointer. */
static inline void *
kld_pool_take(const struct kld_object *object, struct kld_pool *pool,
    size_t size)
{
	if (pool->left < size)
		return kld_pool_extend(object, pool, size);
	pool->left -= size;
	pool->next += size;
	return pool->next - size;
}

/* Undo the latest take. */
static inline void
kld_pool_return(struct kld_pool *pool, size_t size)
{
	pool->left += size;
	pool->next -= size;
}

/* sort.c: stable. The array has room for twice the count. */
void kld_sort(struct kld_keyed *, size_t count);

/* object.c */
struct kld_object *kld_create(const struct kld_port *,
    const struct kld_request *);
void kld_end_load(struct kld_object *);
void kld_unmap(struct kld_object *);

/* source.c */
int kld_truncated(const struct kld_object *, const char *what)
    __attribute__((cold));
int kld_read_by_callback(const struct kld_object *, void *, size_t size,
    size_t offset);
const void *kld_fill_window(struct kld_object *, size_t offset, size_t *size,
    int *error);
int kld_read_strings(const struct kld_object *, const struct kld_section *,
    struct kld_strings *);
void kld_close_source(struct kld_object *);

KLD_INLINE_OR_APART int
kld_read(const struct kld_object *object, void *buffer, size_t size,
    size_t offset)
{
	const char *memory = object->source.memory;

	if (size == 0)
		return 0;
	if (memory == NULL)
		return kld_read_by_callback(object, buffer, size, offset);
	__builtin_memcpy(buffer, memory + offset, size);
	return 0;
}

/*
 * Show the start of a span until the next call, and say how much of it. On
 * failure the result is NULL, and the error is set.
 */
static inline const void *
kld_view(struct kld_object *object, size_t offset, size_t *size, int *error)
{
	const unsigned char *memory = object->source.memory;

	return memory ? memory + offset :
			kld_fill_window(object, offset, size, error);
}

/* choose.c */
int kld_choose_sections(struct kld_object *);
struct kld_set *kld_set_of(struct kld_object *, const struct kld_section *);

/* arrange.c */
int kld_arrange(struct kld_object *, const struct kld_request *);

/* layout.c */
int kld_lay_out(struct kld_object *, kld_addr_t reach);
int kld_copy(const struct kld_object *);
struct kld_memory kld_pages(const struct kld_object *, unsigned segment);
int kld_seal(const struct kld_object *);

/* area.c */
struct kld_area *kld_island_near(struct kld_object *, unsigned section,
    kld_addr_t place);
struct kld_entry *kld_enter(struct kld_object *, struct kld_area *,
    const char *kind, unsigned size, kld_addr_t key, bool *fresh);
struct kld_area *kld_area(const struct kld_object *, size_t index);
bool kld_widen_areas(struct kld_object *);
void kld_forget_destinations(struct kld_object *);
void kld_empty_areas(struct kld_object *);

static inline bool
kld_area_overflows(const struct kld_area *area)
{
	return area->used > area->room;
}

/* bind.c */
void kld_bind_kernel(struct kld_object *);
int kld_bind_symbol(struct kld_object *, struct kld_symbol *);
int kld_bind_modules(struct kld_object *);
void kld_place_symbols(struct kld_object *);
void kld_unplace_symbols(struct kld_object *);

/* export.c */
int kld_export(struct kld_object *);
void kld_withdraw(struct kld_object *, const struct kld_memory *);

/* query.c: a symbol's name or, for want of one, its section's. */
const char *kld_symbol_label(const struct kld_object *, uint32_t);

#endif
