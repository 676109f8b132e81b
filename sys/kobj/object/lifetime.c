/* The beginning and the end of an object. */
#include "../support/text.h"
#include "../symbol/scope.h"
#include "installed.h"

/* The object and its details each lie in an arena that they hold. */
struct kld_object *
kld_create(const struct kld_port *port, const struct kld_request *request)
{
	struct kld_context context = { port, request->name, request->flags, 0 };
	struct kld_arena arena = { 0 }, details_arena = { 0 };
	size_t name_size = kld_length(request->name) + 1;
	struct kld_object *object = kld_alloc_zeros(&context, &arena, 1,
	    sizeof(*object) + name_size);

	if (object == NULL ||
	    !(object->details = kld_alloc_zeros(&context, &details_arena, 1,
		  sizeof(*object->details)))) {
		kld_release(&context, &arena);
		return NULL;
	}
	object->context = context;
	object->context.name = __builtin_memcpy(object->name, request->name,
	    name_size);
	object->owner = request->owner;
	object->arena = arena;
	object->details->arena = details_arena;
	return object;
}

static void
forget_details(struct kld_object *object)
{
	if (object->details->arena.blocks != NULL) {
		kld_release(&object->context, &object->details->entry_arena);
		kld_release(&object->context, &object->details->arena);
	}
}

void
kld_unload(struct kld_object *object)
{
	const struct kld_port *port = object->context.port;

	kld_withdraw(object);
	if (kld_is_installed(object))
		kld_release_slot(object->installed);
	kld_unmap(port, &object->mapping);
	forget_details(object);
	if (KLD_CONFIG_PENDING)
		kld_release(&object->context, &object->link_arena);
	kld_release(&object->context, &object->arena);
}

/* The exports' names move out of the table of all names. */
int
kld_trim(struct kld_object *object)
{
	static const struct kld_details none;
	const struct kld_port *port = object->context.port;
	struct kld_definition *exported, *end = object->exports;
	size_t size = 0;
	char *names;

	if (object->details->chunks == NULL)
		return 0;
	if (object->context.flags & KLD_LAZY) {
		(void)KLD_FAIL(&object->context, KLD_CAUSE_REQUEST, NULL,
		    "it binds lazily, so it must keep its symbols");
		return object->context.error;
	}
	if (end != NULL)
		end += object->export_count;
	/* Names may overlap in the file, so their sum can be anything. */
	for (exported = object->exports; exported != end; exported++) {
		if (__builtin_add_overflow(size,
			kld_length(exported->node.name) + 1, &size))
			size = ~(size_t)0;
	}
	if (!(names = kld_alloc(&object->context, &object->arena, 1, size)))
		return object->context.error;
	kld_lock(port, true);
	for (exported = object->exports; exported != end; exported++) {
		size = kld_length(exported->node.name) + 1;
		exported->node.name = __builtin_memcpy(names,
		    exported->node.name, size);
		names += size;
	}
	kld_lock(port, false);
	forget_details(object);
	object->details = (struct kld_details *)(uintptr_t)&none;
	return 0;
}
