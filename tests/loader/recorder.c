#include <assert.h>
#include <sanitizer/allocator_interface.h>
#include <sanitizer/asan_interface.h>
#include <string.h>

#include "lib/cli.h"
#include "sample.h"

struct mapping {
	struct mapping *next;
	struct kld_memory memory;
	size_t mapped; /* bytes */
	unsigned char *pages; /* an enum page for each */
	unsigned char *frozen; /* each page as it was synced or protected */
};

static bool
fails(struct recorder *recorder, enum hook hook)
{
	if (recorder->meddle != NULL)
		recorder->meddle(recorder);
	return ++recorder->calls[hook] == recorder->fail_at &&
	    hook == recorder->failing;
}

static void *
alloc(void *cookie, size_t size)
{
	struct recorder *recorder = cookie;
	struct kld_memory *block;

	assert(size != 0);
	if (fails(recorder, ALLOC) ||
	    size > recorder->scratch_cap - recorder->scratch)
		return NULL;
	if ((recorder->scratch += size) > recorder->peak_scratch)
		recorder->peak_scratch = recorder->scratch;
	block = &recorder->latest_blocks[recorder->calls[ALLOC] %
	    COUNT_OF(recorder->latest_blocks)];
	block->size = size;
	block->bytes = ereallocarray(NULL, size, 1);
	return memset(block->bytes, recorder->junk, size);
}

kld_addr_t
block_with_low_half(const struct recorder *recorder, uint32_t low)
{
	for (size_t i = 0; i < COUNT_OF(recorder->latest_blocks); i++) {
		const struct kld_memory *block = &recorder->latest_blocks[i];
		uint32_t offset = low - (uint32_t)(kld_addr_t)block->bytes;

		if (offset < block->size)
			return (kld_addr_t)block->bytes + offset;
	}
	abort();
}

static void
release(void *cookie, void *block, size_t size)
{
	assert(__sanitizer_get_allocated_size(block) == size);
	((struct recorder *)cookie)->scratch -= size;
	free(block);
}

static int
read_file(void *cookie, void *buffer, size_t size, size_t offset)
{
	struct recorder *recorder = cookie;

	assert(!recorder->loaded);
	assert(offset <= recorder->file.size);
	assert(size <= recorder->file.size - offset);
	if (fails(recorder, READ)) {
		memset(buffer, recorder->junk, size);
		return HOOK_ERROR;
	}
	memcpy(buffer, (const char *)recorder->file.memory + offset, size);
	recorder->bytes_read += size;
	return 0;
}

/* Each module lies above the last one that is still there. */
static int
map(void *cookie, struct kld_memory *memory, kld_addr_t low, kld_addr_t high)
{
	struct recorder *recorder = cookie;
	struct mapping *last = recorder->mappings, *mapping;
	size_t page = recorder->port.page_size, size = memory->size;

	assert(size != 0 && size % page == 0);
	assert(low < high && high - low >= size - 1);
	if (fails(recorder, MAP))
		return HOOK_ERROR;
	if (low != 0 || (high & UINT32_MAX) != UINT32_MAX) {
		recorder->wish_low = low;
		recorder->wish_high = high;
		if (recorder->refuse_wish)
			return KLD_ENOMEM;
	}
	memory->bytes = memset(aligned_alloc(page, size), recorder->junk, size);
	if (recorder->next_address != 0)
		memory->address = recorder->next_address;
	else if (recorder->base == 0)
		memory->address = (kld_addr_t)memory->bytes;
	else if (last == NULL)
		memory->address = recorder->base;
	else
		memory->address = last->memory.address + last->memory.size;
	recorder->mappings = mapping = ecalloc(1, sizeof(*mapping));
	*mapping = (struct mapping){ last, *memory, size,
		memset(ecalloc(size / page, 1), WRITABLE, size / page),
		ereallocarray(NULL, size, 1) };
	return 0;
}

static struct mapping *
mapping_at(const struct recorder *recorder, kld_addr_t address)
{
	struct mapping *mapping = recorder->mappings;

	while (mapping != NULL &&
	    address - mapping->memory.address >= mapping->memory.size)
		mapping = mapping->next;
	return mapping;
}

enum page
page_at(const struct recorder *recorder, kld_addr_t address)
{
	const struct mapping *mapping = mapping_at(recorder, address);

	if (mapping == NULL)
		return UNMAPPED;
	return mapping->pages[(address - mapping->memory.address) /
	    recorder->port.page_size];
}

unsigned char *
bytes_at(const struct recorder *recorder, kld_addr_t address)
{
	const struct mapping *mapping = mapping_at(recorder, address);

	assert(mapping != NULL);
	return mapping->memory.bytes + (address - mapping->memory.address);
}

/* No page may change once it has been synced or protected. */
static struct mapping *
change_pages(const struct recorder *recorder, const struct kld_memory *memory,
    enum page to)
{
	struct mapping *mapping = mapping_at(recorder, memory->address);
	size_t page = recorder->port.page_size, offset;

	assert(memory->bytes == bytes_at(recorder, memory->address));
	offset = memory->address - mapping->memory.address;
	assert(offset % page == 0 && memory->size % page == 0);
	assert(memory->size <= mapping->memory.size - offset);
	for (size_t end = offset + memory->size; offset < end; offset += page) {
		unsigned char *state = &mapping->pages[offset / page];
		const unsigned char *bytes = mapping->memory.bytes + offset;

		assert(*state != UNMAPPED);
		assert(to != EXECUTABLE || *state == SYNCED);
		if (*state != WRITABLE)
			assert(!memcmp(mapping->frozen + offset, bytes, page));
		else if (to != UNMAPPED)
			memcpy(mapping->frozen + offset, bytes, page);
		*state = (unsigned char)to;
	}
	return mapping;
}

static void
unmap(void *cookie, const struct kld_memory *memory)
{
	struct recorder *recorder = cookie;
	struct mapping *mapping = change_pages(recorder, memory, UNMAPPED);
	struct mapping **link = &recorder->mappings;

	ASAN_POISON_MEMORY_REGION(memory->bytes, memory->size);
	if ((mapping->mapped -= memory->size) != 0)
		return;
	while (*link != mapping)
		link = &(*link)->next;
	*link = mapping->next;
	free(mapping->memory.bytes);
	free(mapping->pages);
	free(mapping->frozen);
	free(mapping);
}

static void
sync_caches(void *cookie, const struct kld_memory *memory)
{
	change_pages(cookie, memory, SYNCED);
}

static int
protect(void *cookie, const struct kld_memory *memory, enum kld_access access)
{
	if (fails(cookie, PROTECT))
		return HOOK_ERROR;
	change_pages(cookie, memory,
	    access == KLD_READ_EXECUTE ? EXECUTABLE : READ_ONLY);
	return 0;
}

/* No name from a file may reach a terminal as a control sequence. */
static void
print(void *cookie, const char *text, size_t size)
{
	struct recorder *recorder = cookie;

	for (; size != 0; size--, text++) {
		assert(*text == '\n' || (unsigned char)*text >= ' ');
		if (++recorder->printed < sizeof(recorder->messages))
			recorder->messages[recorder->printed - 1] = *text;
	}
}

kld_addr_t
kernel_address(const struct recorder *recorder, const char *name)
{
	kld_addr_t far = recorder->target->word_size == 8 ? 1UL << 40 :
							    1UL << 31;
	kld_addr_t number = strtoul(name + strcspn(name, "0123456789"), NULL,
	    10);

	if (strncmp(name, "near", 4) == 0)
		return MODULE_BASE - 0x10000 + number;
	if (strncmp(name, "far", 3) == 0)
		return far + number;
	if (strncmp(name, "late", 4) == 0)
		return far + 0x1000000 + number;
	return 0;
}

struct kld_definition
kernel_definition(const struct recorder *recorder, const char *name)
{
	return (
	    struct kld_definition){ .address = kernel_address(recorder, name),
		.flags = strstr(name, "data") ? 0 : KLD_FUNCTION };
}

static bool
resolve(void *cookie, const char *name, struct kld_definition *definition)
{
	*definition = kernel_definition(cookie, name);
	return definition->address != 0 && strncmp(name, "late", 4) != 0;
}

static int
hold(void *cookie, struct kld_object *user, struct kld_object *provider)
{
	struct recorder *recorder = cookie;

	if (fails(recorder, HOLD))
		return HOOK_ERROR;
	recorder->user = user;
	recorder->provider = provider;
	return 0;
}

static void
unbound(void *cookie __attribute__((unused)),
    struct kld_object *object __attribute__((unused)), const char *name)
{
	errx(1, "a lazy call to %s was not bound", name);
}

void
recorder_init(struct recorder *recorder, const struct target *target)
{
	*recorder = (struct recorder){
		.port = { recorder, alloc, release, map, unmap, sync_caches,
		    protect, print, &recorder->symbols, resolve, hold, unbound,
		    .page_size = 4096, .features = cpu_of(target)->features },
		.target = target,
		.symbols = { .buckets = recorder->buckets,
		    .mask = COUNT_OF(recorder->buckets) - 1 },
		.base = MODULE_BASE,
		.junk = 0xa5,
		.scratch_cap = 1UL << 28,
	};
}

void
recorder_check_idle(const struct recorder *recorder)
{
	assert(recorder->scratch == 0);
	assert(recorder->mappings == NULL);
	for (size_t i = 0; i < COUNT_OF(recorder->buckets); i++)
		assert(recorder->buckets[i] == NULL);
}

void
recorder_clear(struct recorder *recorder)
{
	memset(recorder->calls, 0, sizeof(recorder->calls));
	memset(recorder->messages, 0, sizeof(recorder->messages));
	recorder->printed = 0;
}

struct kld_request
request_for(struct recorder *recorder, const void *bytes, size_t size,
    bool by_hook)
{
	recorder->file = (struct kld_source){ bytes, read_file, recorder,
		size };
	return (struct kld_request){ "module",
		{ by_hook ? NULL : bytes, read_file, recorder, size },
		.owner = recorder };
}
