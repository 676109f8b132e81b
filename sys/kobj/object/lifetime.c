/* The beginning and the end of an object. */
#include "../flash/record.h"
#include "../support/text.h"
#include "../symbol/scope.h"
#include "object.h"

static size_t
object_size(const char *name)
{
	return sizeof(struct kld_object) + kld_length(name) + 1;
}

struct kld_object *
kld_create(const struct kld_port *port, const struct kld_request *request)
{
	struct kld_context context = { port, request->name, request->flags, 0 };
	size_t size = object_size(request->name);
	struct kld_object *object = port->alloc(port->cookie, size);

	if (object == NULL) {
		(void)KLD_FAIL(&context, KLD_CAUSE_NO_MEMORY, NULL,
		    "no memory for the loader's tables");
		return NULL;
	}
	__builtin_memset(object, 0, sizeof(*object));
	object->context = context;
	object->context.name = __builtin_memcpy(object->name, request->name,
	    size - sizeof(*object));
	object->owner = request->owner;
	return object;
}

static void
forget_details(struct kld_object *object)
{
	kld_release(&object->context, &object->details.arena);
	kld_release(&object->context, &object->details.entry_arena);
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
	port->free(port->cookie, object, object_size(object->name));
}

/* The exports' names move out of the table of all names. */
int
kld_trim(struct kld_object *object)
{
	const struct kld_port *port = object->context.port;
	struct kld_definition *export, *end = object->exports;
	size_t size = 0;
	char *names;

	if (object->details.chunks == NULL)
		return 0;
	if (object->context.flags & KLD_LAZY) {
		(void)KLD_FAIL(&object->context, KLD_CAUSE_REQUEST, NULL,
		    "it binds lazily, so it must keep its symbols");
		return object->context.error;
	}
	if (end != NULL)
		end += object->export_count;
	/* Names may overlap in the file, so their sum can be anything. */
	for (export = object->exports; export != end; export ++) {
		if (__builtin_add_overflow(size,
			kld_length(export->node.name) + 1, &size))
			size = ~(size_t)0;
	}
	if (!(names = kld_alloc(&object->context, &object->arena, 1, size)))
		return object->context.error;
	kld_lock(port, true);
	for (export = object->exports; export != end; export ++) {
		size = kld_length(export->node.name) + 1;
		export->node.name = __builtin_memcpy(names, export->node.name,
		    size);
		names += size;
	}
	kld_lock(port, false);
	forget_details(object);
	object->details = (struct kld_details){ 0 };
	return 0;
}
