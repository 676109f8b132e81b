/*
 * Starting a module after those that it requires. The walk is depth first,
 * and its stack is the chain of requesters, so it needs no recursion.
 */
#include "internal.h"

struct walk {
	struct kmod_system *system;
	struct kmod *top; /* the module whose requirements are being met */
	struct kmod *brought; /* the last that was loaded for another's sake */
};

static bool
has_unmet(struct kmod *module)
{
	return kmod_next_required(&module->unmet) != 0;
}

static int
take_unmet(struct kmod *module, char name[MAXMODNAME])
{
	size_t length = kmod_next_required(&module->unmet);

	for (size_t i = 0; i < length && i < MAXMODNAME; i++) {
		char c = name[i] = *module->unmet++;

		if (c == '/' || c == '.' || c == '@')
			return KMOD_FAIL(module->system, EPERM,
			    "%s requires '%s', but a required name may not "
			    "hold '/', '.' or '@'\n",
			    module->name, module->required);
	}
	if (length >= MAXMODNAME)
		return KMOD_FAIL(module->system, ENAMETOOLONG,
		    "%s requires '%s', but a name has at most %u bytes\n",
		    module->name, module->required, MAXMODNAME - 1);
	name[length] = '\0';
	return 0;
}

static int
push(struct walk *walk, struct kmod *module)
{
	struct kmod_system *system = walk->system;
	unsigned limit = system->max_depth ? system->max_depth : KMOD_MAX_DEPTH;

	kmod_begin(module);
	module->unmet = module->required ? module->required : "";
	module->requester = walk->top;
	walk->top = module;
	if (++system->depth <= limit)
		return 0;
	return KMOD_FAIL(system, EMLINK,
	    "%s is past the limit of %u on the depth of dependencies\n",
	    module->name, limit);
}

static struct kmod *
pop(struct walk *walk)
{
	struct kmod *module = walk->top;

	walk->top = module->requester;
	walk->system->depth--;
	return module;
}

static int
refuse_disabled(const struct kmod *module)
{
	return KMOD_FAIL(module->system, EPERM,
	    "the built-in module %s is disabled; modload -f brings it back\n",
	    module->name);
}

static int
meet_requirement(struct walk *walk)
{
	struct kmod *user = walk->top, *module;
	char name[MAXMODNAME];
	struct kmod_request request = { .name = name };
	int error = take_unmet(user, name);

	if (error != 0)
		return error;
	if ((module = kmod_find(walk->system, name)) == NULL) {
		error = kmod_read(walk->system, &request, KMOD_FILESYS,
		    &module);
		if (error != 0)
			return KMOD_FAIL(walk->system, error,
			    "%s requires %s, which cannot be loaded\n",
			    user->name, name);
		module->automatic = true;
	}
	if (module->state == KMOD_CHANGING)
		return KMOD_FAIL(walk->system, EDEADLK,
		    "%s requires %s, which is waiting for it: "
		    "the dependencies form a cycle\n",
		    user->name, name);
	if (module->state == KMOD_DISABLED)
		return refuse_disabled(module);
	return module->state == KMOD_LIVE ? kmod_refer(user, module) :
					    push(walk, module);
}

static int
finish_top(struct walk *walk, prop_dictionary_t properties)
{
	struct kmod *module = walk->top;
	int error = kmod_initialise(module,
	    module->requester ? NULL : properties);

	if (error != 0)
		return error;
	pop(walk);
	if (module->automatic) {
		/* The walk's own reference keeps its list whole. */
		module->references++;
		module->brought_before = walk->brought;
		walk->brought = module;
	}
	return walk->top ? kmod_refer(walk->top, module) : 0;
}

static void
discard_stack(struct walk *walk)
{
	while (walk->top != NULL) {
		struct kmod *module = pop(walk);

		if (walk->top != NULL)
			kld_print(walk->system->port,
			    "%s requires %s, which cannot be started\n",
			    walk->top->name, module->name);
		kmod_discard(module);
	}
}

int
kmod_start(struct kmod *module, prop_dictionary_t properties)
{
	struct walk walk = { .system = module->system };
	int error = push(&walk, module);

	while (error == 0 && walk.top != NULL)
		error = has_unmet(walk.top) ? meet_requirement(&walk) :
					      finish_top(&walk, properties);
	discard_stack(&walk);
	while ((module = walk.brought) != NULL) {
		walk.brought = module->brought_before;
		if (--module->references == 0 && error != 0)
			kmod_unload(walk.system, module->name);
	}
	return error;
}

int
kmod_load(struct kmod_system *system, const struct kmod_request *request)
{
	struct kmod *module = kmod_is_path(request->name) ?
	    NULL :
	    kmod_find(system, request->name);
	int error = 0;

	if (module == NULL)
		error = kmod_read(system, request, KMOD_FILESYS, &module);
	else if (module->state == KMOD_LIVE || module->state == KMOD_CHANGING)
		error = KMOD_FAIL(system, EEXIST, "%s is already loaded\n",
		    module->name);
	else if (module->state == KMOD_DISABLED && !request->force)
		error = refuse_disabled(module);
	else if (request->order != NULL || request->lazy || request->shuffle)
		error = KMOD_FAIL(system, EINVAL,
		    "%s is already in memory, and cannot be laid out anew\n",
		    module->name);
	return error ? error : kmod_start(module, request->properties);
}
