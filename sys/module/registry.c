/* The modules that exist: making them, finding them and letting them go. */
#include "internal.h"

void *
kmod_alloc(const struct kmod_system *system, size_t size)
{
	void *memory = system->port->alloc(system->port->cookie, size);

	if (memory == NULL)
		kld_print(system->port, "the kernel is out of memory\n");
	return memory;
}

void
kmod_free(const struct kmod_system *system, void *memory, size_t size)
{
	if (memory != NULL)
		system->port->free(system->port->cookie, memory, size);
}

int
kmod_keep_string(const struct kmod_system *system, const char *string,
    char **copy)
{
	size_t size = strlen(string) + 1;

	if ((*copy = kmod_alloc(system, size)) == NULL)
		return ENOMEM;
	memcpy(*copy, string, size);
	return 0;
}

static void
free_string(const struct kmod_system *system, char *string)
{
	if (string != NULL)
		kmod_free(system, string, strlen(string) + 1);
}

static struct kmod_list *
list_of(const struct kmod *module)
{
	struct kmod_system *system = module->system;

	if (module->state == KMOD_WAITING)
		return &system->waiting[module->modclass];
	return module->state == KMOD_DEPARTED ? &system->departed :
						&system->started;
}

static void
join_list(struct kmod *module)
{
	struct kmod_list *list = list_of(module);

	module->previous = list->last;
	module->next = NULL;
	*(list->last ? &list->last->next : &list->first) = module;
	list->last = module;
}

static void
leave_list(const struct kmod *module)
{
	struct kmod_list *list = list_of(module);
	struct kmod *previous = module->previous, *next = module->next;

	*(previous ? &previous->next : &list->first) = next;
	*(next ? &next->previous : &list->last) = previous;
}

struct kmod *
kmod_create(struct kmod_system *system, enum kmod_source source)
{
	struct kmod *module = kmod_alloc(system, sizeof(*module));

	if (module != NULL)
		*module = (struct kmod){ .system = system, .source = source };
	return module;
}

int
kmod_enrol(struct kmod *module)
{
	struct kmod_system *system = module->system;
	const struct kmod *other = kmod_find(system, module->name);

	if (other != NULL)
		return KMOD_FAIL(system, EEXIST,
		    "a module named %s is already %s\n", module->name,
		    other->source == KMOD_BUILTIN ? "built in" : "loaded");
	module->node.name = module->name;
	module->node.key = kld_hash(module->name);
	kld_table_add(&system->names, &module->node);
	join_list(module);
	return 0;
}

void
kmod_begin(struct kmod *module)
{
	leave_list(module);
	module->state = KMOD_CHANGING;
	join_list(module);
}

int
kmod_discard(struct kmod *module)
{
	struct kmod_system *system = module->system;
	bool enrolled = module->node.name != NULL;

	kmod_release_providers(module);
	if (system->marked_for == module)
		system->marked_for = NULL;
	if (enrolled && module->source == KMOD_BUILTIN) {
		kmod_free_references(module);
		module->state = KMOD_DISABLED;
		return 0;
	}
	if (enrolled) {
		kld_table_remove(&system->names, &module->node);
		leave_list(module);
	}
	if (module->object != NULL)
		kld_withdraw(module->object);
	module->state = KMOD_DEPARTED;
	join_list(module);
	return kmod_sweep(system);
}

void
kmod_destroy(struct kmod *module)
{
	const struct kmod_system *system = module->system;

	leave_list(module);
	if (module->object != NULL)
		kld_unload(module->object);
	kmod_free_references(module);
	free_string(system, module->path);
	free_string(system, module->required);
	kmod_free(system, module, sizeof(*module));
}

struct kmod *
kmod_find(struct kmod_system *system, const char *name)
{
	/* A module begins with its node. */
	return (void *)kld_table_find(&system->names, kld_hash(name), name);
}

enum kld_segment
kmod_segment_at(const struct kmod *module, kld_addr_t address)
{
	enum kld_segment segment = module->object ? KLD_TEXT : KLD_SEGMENTS;

	for (; segment < KLD_SEGMENTS; segment++) {
		struct kld_memory memory = kld_segment(module->object, segment);

		if (address - memory.address < memory.size)
			break;
	}
	return segment;
}

static struct kmod *
find_holder(const struct kmod_list *list, kld_addr_t address)
{
	struct kmod *module = list->last;

	while (module && kmod_segment_at(module, address) == KLD_SEGMENTS)
		module = module->previous;
	return module;
}

struct kmod *
kmod_at(const struct kmod_system *system, kld_addr_t address)
{
	struct kmod *module = find_holder(&system->started, address);

	return module ? module : find_holder(&system->departed, address);
}
