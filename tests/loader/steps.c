/* What must hold after each step of any load, whatever the file. */
#include <assert.h>
#include <string.h>

#include "lib/cli.h"
#include "recorder.h"

static void
check_pages(const struct recorder *recorder, kld_addr_t address, size_t size,
    enum page expected)
{
	for (size_t done = 0; done < size; done += recorder->port.page_size)
		assert(page_at(recorder, address + done) == expected);
	assert(size == 0 || page_at(recorder, address + size - 1) == expected);
}

static void
check_stub(void *recorder, const struct kld_stub_info *stub)
{
	check_pages(recorder, stub->address, stub->size, EXECUTABLE);
}

static enum page
page_for(enum kld_segment segment)
{
	if (segment >= KLD_DATA)
		return WRITABLE;
	return segment >= KLD_RODATA ? READ_ONLY : EXECUTABLE;
}

/* The recorder lets a page be executable only once it has been synced. */
static void
check_sealed(struct recorder *recorder, const struct kld_object *object)
{
	struct kld_section_info section;

	for (unsigned i = 0; i < KLD_SEGMENTS; i++) {
		struct kld_memory memory = kld_segment(object, i);

		check_pages(recorder, memory.address, memory.size, page_for(i));
	}
	for (unsigned i = 0; i < kld_section_count(object); i++) {
		if (kld_section(object, i, &section))
			check_pages(recorder, section.memory.address,
			    section.memory.size, page_for(section.segment));
	}
	kld_each_stub(object, check_stub, recorder);
}

int
checked_load(struct recorder *recorder, const struct kld_request *request,
    struct kld_object **object)
{
	struct recorder before = *recorder;
	int error;

	*object = NULL;
	recorder->loaded = false;
	error = recorder->target->load(&recorder->port, request, object);
	recorder->loaded = true;
	assert((error == 0) == (*object != NULL));
	if (error) {
		assert(recorder->printed > before.printed);
		assert(recorder->scratch == before.scratch);
		assert(recorder->mappings == before.mappings);
	}
	return error;
}

/* A "late" symbol is in the table while the object that needs it is affixed. */
struct late {
	struct kld_definition definition;
	struct late *next;
	char name[];
};

static struct late *
define_late_symbols(struct recorder *recorder, const struct kld_object *object)
{
	struct kld_symbol_info symbol;
	struct late *list = NULL, *late;

	for (unsigned i = 0; i < kld_symbol_count(object); i++) {
		kld_symbol(object, i, &symbol);
		if (symbol.defined || strncmp(symbol.name, "late", 4) != 0 ||
		    kld_lookup(&recorder->symbols, symbol.name) != NULL)
			continue;
		late = ecalloc(1, sizeof(*late) + strlen(symbol.name) + 1);
		*late = (struct late){ kernel_definition(recorder, symbol.name),
			list };
		kld_define(&recorder->symbols, &late->definition,
		    memcpy(late->name, symbol.name, strlen(symbol.name)));
		list = late;
	}
	return list;
}

static void
forget_late_symbols(struct recorder *recorder, struct late *list)
{
	if (list == NULL)
		return;
	for (struct late *late; (late = list) != NULL; free(late)) {
		kld_table_remove(&recorder->symbols, &late->definition.node);
		list = late->next;
	}
	kld_release_buckets(&recorder->port);
}

int
checked_affix(struct recorder *recorder, struct kld_object **object)
{
	size_t printed = recorder->printed;
	struct late *late = define_late_symbols(recorder, *object);
	int error = recorder->target->affix(*object);

	forget_late_symbols(recorder, late);
	assert((error != 0) == (recorder->printed > printed));
	if (error)
		*object = NULL;
	else
		check_sealed(recorder, *object);
	return error;
}

int
checked_link(struct recorder *recorder, const struct kld_request *request,
    struct kld_object **object)
{
	int error = checked_load(recorder, request, object);

	return error ? error : checked_affix(recorder, object);
}

static uint64_t
mix(uint64_t hash, uint64_t word)
{
	hash = (hash ^ word) * 0x9e3779b97f4a7c15;
	return hash ^ hash >> 29;
}

/* Uninstrumented, for it would take most of a fuzzer's time. */
__attribute__((no_sanitize("address", "undefined", "coverage"))) uint64_t
image_hash(const struct kld_object *object)
{
	uint64_t hash = 0;

	for (unsigned i = 0; i < KLD_SEGMENTS; i++) {
		struct kld_memory memory = kld_segment(object, i);

		hash = mix(mix(hash, memory.address), memory.size);
		for (size_t at = 0; at < memory.size; at++)
			hash = hash * 0x100000001b3 + memory.bytes[at];
	}
	return hash;
}
