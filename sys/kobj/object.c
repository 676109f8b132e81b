/* The beginning and the end of an object. */
#include "object.h"

static void
settle(size_t *limit, size_t standard)
{
	if (*limit == 0)
		*limit = standard;
	else if (*limit > KLD_CEILING)
		*limit = KLD_CEILING;
}

struct kld_object *
kld_create(const struct kld_port *port, const struct kld_request *request)
{
	struct kld_object *object;
	size_t size = sizeof(*object) + 1;

	for (const char *name = request->name; *name != '\0'; name++)
		size++;
	if ((object = port->alloc(port->cookie, size)) == NULL) {
		kld_print(port, "%s: no memory for the loader's tables\n",
		    request->name);
		return NULL;
	}
	__builtin_memset(object, 0, sizeof(*object));
	__builtin_memcpy(object->name, request->name, size - sizeof(*object));
	object->allocated_size = size;
	object->port = port;
	object->owner = request->owner;
	object->flags = request->flags;
	object->source = request->source;

	object->limits = port->limits;
	settle(&object->limits.file_size, KLD_MAX_FILE_SIZE);
	settle(&object->limits.memory_size, KLD_MAX_MEMORY_SIZE);
	settle(&object->limits.sections, KLD_MAX_SECTIONS);
	settle(&object->limits.symbols, KLD_MAX_SYMBOLS);
	settle(&object->limits.name_length, KLD_MAX_NAME_LENGTH);
	settle(&object->limits.order_size, KLD_MAX_ORDER_SIZE);
	settle(&object->limits.glob_steps, KLD_MAX_GLOB_STEPS);
	return object;
}

/* Free what only the first step needs. */
void
kld_end_load(struct kld_object *object)
{
	kld_close_source(object);
	kld_free(object, object->sequence, 2 * kld_all_sections(object),
	    sizeof(*object->sequence));
	object->sequence = NULL;
	kld_table_destroy(object, &object->sets);
	kld_pool_free(object, &object->set_pool);
}

static void
unmap_segment(struct kld_object *object, unsigned segment)
{
	struct kld_memory pages = kld_pages(object, segment);

	if (pages.size == 0)
		return;
	object->port->unmap(object->port->cookie, &pages);
	object->segments[segment].size = 0;
	object->segments[segment].padded_size = 0;
}

void
kld_unmap(struct kld_object *object)
{
	if (object->init_freed) {
		for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++)
			unmap_segment(object, segment);
	} else if (object->memory.size != 0) {
		object->port->unmap(object->port->cookie, &object->memory);
	}
	object->memory = (struct kld_memory){ 0 };
}

/* Each .init segment follows its lasting twin. */
static bool
is_init(unsigned segment)
{
	return segment % 2 != 0;
}

void
kld_free_init(struct kld_object *object)
{
	for (unsigned segment = 0; segment < KLD_SEGMENTS; segment++) {
		if (is_init(segment) && object->segments[segment].size != 0) {
			struct kld_memory pages = kld_pages(object, segment);

			kld_withdraw(object, &pages);
			unmap_segment(object, segment);
			object->init_freed = true;
		}
	}
	for (uint32_t i = 0; i < object->section_count; i++) {
		if (is_init(object->sections[i].segment))
			object->sections[i].segment = KLD_UNLOADED;
	}
}

static void
free_strings(const struct kld_object *object, const struct kld_strings *strings)
{
	kld_free(object, strings->text, 1, strings->size + KLD_STRING_PADDING);
}

void
kld_unload(struct kld_object *object)
{
	size_t sections = kld_all_sections(object);

	kld_withdraw(object, NULL);
	kld_free(object, object->exports, object->offer_count,
	    sizeof(*object->exports));
	kld_unmap(object);
	kld_end_load(object);
	kld_pool_free(object, &object->waiting_pool);
	kld_forget_destinations(object);
	kld_pool_free(object, &object->entries);
	kld_free(object, object->islands, 2 * sections,
	    sizeof(*object->islands));
	if (object->symbol_names.text != object->section_names.text)
		free_strings(object, &object->symbol_names);
	free_strings(object, &object->section_names);
	kld_free(object, object->symbols, object->symbol_count,
	    sizeof(*object->symbols));
	kld_free(object, object->sections, sections, sizeof(*object->sections));
	kld_free(object, object, 1, object->allocated_size);
}
