/*
 * What a kernel's ELF file says of its port: a struct kld_description, and a
 * table from kobj exports. Both are made of the target's words.
 */
#include <kobj/description.h>
#include <string.h>

#include "lib/cli.h"
#include "link.h"

#define WORDS_IN(type) (sizeof(struct type) / sizeof(kld_addr_t))
#define WORD_OF(type, member) \
	(offsetof(struct type, member) / sizeof(kld_addr_t))
#define BUCKET_SIZE	    4U
#define MOST_EXTRA_SECTIONS 256U

/* A run of struct kld_export_entry. */
struct entries {
	const unsigned char *bytes;
	size_t count;
	bool is_hashed; /* else a link holds nothing but flags */
};

/* The file's bytes from an address to the end of its section, or NULL. */
static const unsigned char *
bytes_from(const struct elf *elf, uint64_t address, size_t *size)
{
	for (uint32_t i = 1; i < elf->section_count; i++) {
		const struct elf_section *section = &elf->sections[i];
		uint64_t offset = address - section->address;

		if ((section->flags & SHF_ALLOC) && section->bytes != NULL &&
		    offset < section->size) {
			*size = section->size - offset;
			return section->bytes + offset;
		}
	}
	return NULL;
}

static const unsigned char *
array_at(const struct elf *elf, uint64_t address, uint64_t count, size_t size)
{
	size_t room;
	const unsigned char *bytes = bytes_from(elf, address, &room);

	return bytes != NULL && count <= room / size ? bytes : NULL;
}

static const char *
name_at(const struct elf *elf, uint64_t address)
{
	size_t room;
	const unsigned char *bytes = bytes_from(elf, address, &room);

	if (bytes == NULL ||
	    !memchr(bytes, '\0',
		room > KLD_MAX_NAME_LENGTH ? KLD_MAX_NAME_LENGTH + 1 : room))
		return NULL;
	return (const char *)bytes;
}

static kld_addr_t
word(const struct elf *elf, const unsigned char *words, size_t index)
{
	size_t size = elf->target->word_size;

	return elf_number(elf, words + index * size, size);
}

static size_t
entry_size(const struct elf *elf)
{
	return WORDS_IN(kld_export_entry) * elf->target->word_size;
}

/* LTO may have made the symbol local. */
static const struct elf_symbol *
symbol_named(const struct elf *elf, const char *name)
{
	for (uint32_t i = 1; elf->type != ET_REL && i < elf->symbol_count;
	     i++) {
		if (elf->symbols[i].section != 0 &&
		    strcmp(elf->symbols[i].name, name) == 0)
			return &elf->symbols[i];
	}
	return NULL;
}

static bool
read_extra_sections(struct kernel *kernel, kld_addr_t address)
{
	const struct elf *elf = &kernel->elf;
	const unsigned char *list;

	kernel->extra_sections = ecalloc(MOST_EXTRA_SECTIONS, sizeof(char *));
	for (size_t i = 0; i < MOST_EXTRA_SECTIONS &&
	     (list = array_at(elf, address, i + 1, elf->target->word_size));
	     i++) {
		if (word(elf, list, i) == 0)
			return true;
		if (!(kernel->extra_sections[i] = name_at(elf,
			  word(elf, list, i))))
			break;
	}
	return false;
}

#define MEMBER(name) word(elf, words, WORD_OF(kld_description, name))

static bool
read_description(struct kernel *kernel, const unsigned char *words,
    struct entries *entries)
{
	const struct elf *elf = &kernel->elf;
	struct kld_description *to = &kernel->description;

	*to = (struct kld_description){ .version = MEMBER(version),
		.needs_prelinking = MEMBER(needs_prelinking),
		.page_size = MEMBER(page_size),
		.features = MEMBER(features),
		.limits = { MEMBER(limits.file_size),
		    MEMBER(limits.memory_size), MEMBER(limits.sections),
		    MEMBER(limits.symbols), MEMBER(limits.name_length),
		    MEMBER(limits.order_size), MEMBER(limits.glob_steps) },
		.has_depends = MEMBER(has_depends),
		.flags = MEMBER(flags),
		.base = MEMBER(base) };
	if (MEMBER(exports) != MEMBER(exports_end)) {
		entries->count = (MEMBER(exports_end) - MEMBER(exports)) /
		    entry_size(elf);
		if (!(entries->bytes = array_at(elf, MEMBER(exports),
			  entries->count, entry_size(elf))))
			return false;
	}
	if (MEMBER(weak_prefix) != 0 &&
	    !(to->weak_prefix = name_at(elf, MEMBER(weak_prefix))))
		return false;
	return to->version == KLD_DESCRIPTION_VERSION &&
	    (to->page_size & (to->page_size - 1)) == 0 &&
	    to->page_size <= KLD_MAX_MEMORY_SIZE &&
	    (MEMBER(extra_sections) == 0 ||
		read_extra_sections(kernel, MEMBER(extra_sections)));
}

/* The last entry is the last of its bucket, so the buckets give the count. */
static bool
read_table(const struct elf *elf, const unsigned char *words,
    struct entries *entries)
{
	size_t word_size = elf->target->word_size;
	uint64_t count = 1 +
	    elf_number(elf, words + WORD_OF(kld_exports, mask) * word_size,
		BUCKET_SIZE);
	const unsigned char *buckets = array_at(elf,
	    word(elf, words, WORD_OF(kld_exports, buckets)), count,
	    BUCKET_SIZE);

	for (size_t i = 0; buckets != NULL && i < count; i++) {
		size_t last = elf_number(elf, buckets + i * BUCKET_SIZE,
		    BUCKET_SIZE);

		if (last > entries->count)
			entries->count = last;
	}
	entries->bytes = array_at(elf,
	    word(elf, words, WORD_OF(kld_exports, entries)), entries->count,
	    entry_size(elf));
	return buckets != NULL && entries->bytes != NULL;
}

/* As in kld_define(), the first entry of a name is the one that counts. */
static bool
define_entries(struct kernel *kernel, const struct entries *entries)
{
	const struct elf *elf = &kernel->elf;
	const char *weak = kernel->description.weak_prefix;

	for (size_t i = 0; i < entries->count; i++) {
		const unsigned char *words = entries->bytes +
		    i * entry_size(elf);
		const char *name = name_at(elf,
		    word(elf, words, WORD_OF(kld_export_entry, name)));
		kld_addr_t address = word(elf, words,
		    WORD_OF(kld_export_entry, address));
		kld_addr_t link = word(elf, words,
		    WORD_OF(kld_export_entry, link));
		unsigned flags = kld_export_flags(link, address);

		if (name == NULL)
			return false;
		if (!entries->is_hashed)
			flags |= link & KLD_BY_STUB;
		if (weak != NULL && strncmp(name, weak, strlen(weak)) == 0)
			flags |= KLD_WEAK;
		if (kld_lookup(&kernel->table, name) == NULL)
			kernel_define(kernel, name, address, flags);
	}
	return true;
}

static bool
refuse(const struct kernel *kernel, const char *what)
{
	warnx("%s: its %s cannot be read: it is of another version of kobj, or "
	      "is filled in only at run time; give the output of nm instead",
	    kernel->path, what);
	return false;
}

bool
kernel_read_port(struct kernel *kernel)
{
	const struct elf *elf = &kernel->elf;
	const struct elf_symbol *description = symbol_named(elf,
	    "kld_description");
	const struct elf_symbol *table = symbol_named(elf,
	    "kld_kernel_exports");
	size_t word_size = elf->target->word_size;
	struct entries listed = { 0 }, hashed = { .is_hashed = true };
	const unsigned char *words;

	if (description != NULL &&
	    (!(words = array_at(elf, description->value,
		   WORDS_IN(kld_description), word_size)) ||
		!read_description(kernel, words, &listed)))
		return refuse(kernel, description->name);
	if (table != NULL &&
	    (!(words = array_at(elf, table->value, WORDS_IN(kld_exports),
		   word_size)) ||
		!read_table(elf, words, &hashed)))
		return refuse(kernel, table->name);
	if (listed.bytes == NULL && hashed.bytes == NULL)
		return true;
	kernel_make_room(kernel, listed.count + hashed.count);
	return (define_entries(kernel, &listed) &&
		   define_entries(kernel, &hashed)) ||
	    refuse(kernel, "table of exports");
}

/* No module is loaded beside this one, so the answer is never asked for. */
static bool
depends_on_none(void *cookie, struct kld_object *user,
    struct kld_object *provider)
{
	(void)cookie;
	(void)user;
	(void)provider;
	return false;
}

void
kernel_apply_port(struct kernel *kernel, struct kld_port *port,
    struct kld_request *request)
{
	const struct kld_description *description = &kernel->description;

	port->symbols = &kernel->table;
	port->extra_sections = kernel->extra_sections;
	port->limits = description->limits;
	if (description->page_size != 0)
		port->page_size = description->page_size;
	if (description->has_depends)
		port->depends = depends_on_none;
	/* A lazy stub holds an address of the running loader's. */
	request->flags = (unsigned)description->flags & ~KLD_LAZY;
}
