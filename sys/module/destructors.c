/*
 * An object is destroyed once, when no loaded module can use it, and by code
 * that is still mapped.
 *
 * A module can construct a C++ object that it shares with a provider, and the
 * destructor that it registers may be its own code. That call belongs to the
 * object's module, and the code's module is needed until then, unloaded or not.
 *
 * The destructor of an array, like a function given to atexit(), is blind: it
 * names no object. So a module that has one waits, with all its destructors,
 * until no one can use any variable that it shares. Its providers then wait for
 * it, since those destructors may use their objects.
 */
#include "internal.h"

struct kmod_destructor {
	struct kmod_destructor *earlier;
	struct kmod *owner; /* the call is due when this one is */
	struct kmod *code; /* the function's module, or else the owner */
	void (*function)(void *);
	void *object;
};

int
kmod_atexit(struct kmod_system *system, void (*function)(void *), void *object,
    const void *dso_handle)
{
	struct kmod *code = kmod_at(system, (kld_addr_t)function);
	struct kmod *home = kmod_at(system, (kld_addr_t)object), *owner = home;
	struct kmod_destructor *entry;

	if (owner == NULL)
		owner = kmod_at(system, (kld_addr_t)dso_handle);
	if (owner == NULL && (owner = code) == NULL)
		return KMOD_FAIL(system, EINVAL,
		    "a destructor must belong to a module\n");
	if ((entry = kmod_alloc(system, sizeof(*entry))) == NULL)
		return ENOMEM;
	*entry = (struct kmod_destructor){ system->latest_destructor, owner,
		code ? code : owner, function, object };
	system->latest_destructor = entry;
	owner->has_blind_destructor |= home == NULL;
	return 0;
}

static bool
is_due(const struct kmod *module)
{
	return module->state == KMOD_DEPARTED && !module->waits;
}

/*
 * A module that waits makes its providers wait, and one with a blind destructor
 * waits for a provider that it shares with. The result says if any began to.
 */
static bool
spread_wait(struct kmod *module)
{
	bool changed = false;

	for (const struct kmod_reference *reference = module->latest_reference;
	     reference != NULL; reference = reference->earlier) {
		struct kmod *provider = reference->provider;

		if (module->waits && is_due(provider))
			changed = provider->waits = true;
		if (!module->waits && module->has_blind_destructor &&
		    reference->shares && !is_due(provider))
			changed = module->waits = true;
	}
	return changed;
}

static void
mark_waiting(const struct kmod_list *departed)
{
	bool changed;

	for (struct kmod *module = departed->first; module;
	     module = module->next)
		module->waits = false;
	do {
		changed = false;
		for (struct kmod *module = departed->first; module;
		     module = module->next)
			changed |= spread_wait(module);
	} while (changed);
}

/* They leave the list first, since a destructor may add to it. */
static struct kmod_destructor *
take_due(struct kmod_system *system)
{
	struct kmod_destructor **link = &system->latest_destructor, *entry;
	struct kmod_destructor *due, **end = &due;

	while ((entry = *link) != NULL) {
		if (is_due(entry->owner)) {
			*link = entry->earlier;
			*end = entry;
			end = &entry->earlier;
		} else {
			link = &entry->earlier;
		}
	}
	*end = NULL;
	return due;
}

/* Run them from the latest to the earliest, and say whether there were any. */
static bool
run_registered(struct kmod_system *system)
{
	struct kmod_destructor *due = take_due(system);
	bool any = due != NULL;

	while (due != NULL) {
		const struct kmod_destructor entry = *due;

		kmod_free(system, due, sizeof(entry));
		due = entry.earlier;
		kmod_run(entry.code, "destructors", entry.function,
		    entry.object);
	}
	return any;
}

static void
call_destructors(void *object)
{
	kld_destruct(object);
}

/* Run the first due module's .fini_array, and say whether there was one. */
static bool
retire_one(const struct kmod_system *system, int *error)
{
	struct kmod *module = system->departed.first;
	int result = 0;

	while (module != NULL && !(module->must_retire && is_due(module)))
		module = module->next;
	if (module == NULL)
		return false;
	module->must_retire = false;
	if (system->retire != NULL)
		system->retire(system->port->cookie, module);
	if (module->must_destruct)
		result = kmod_run(module, "destructors", call_destructors,
		    module->object);
	if (*error == 0)
		*error = result;
	return true;
}

/* A user departs before its providers, so one pass finds all that it needs. */
static void
free_unneeded(const struct kmod_system *system)
{
	struct kmod *module, *next;

	for (module = system->departed.first; module; module = module->next)
		module->is_needed = module->waits;
	for (const struct kmod_destructor *entry = system->latest_destructor;
	     entry != NULL; entry = entry->earlier)
		entry->code->is_needed = true;
	for (module = system->departed.first; module; module = next) {
		next = module->next;
		if (!module->is_needed) {
			kmod_destroy(module);
			continue;
		}
		for (const struct kmod_reference *reference =
			 module->latest_reference;
		     reference != NULL; reference = reference->earlier)
			reference->provider->is_needed = true;
	}
}

/* A module that a destructor unloads is left to the sweep that is under way. */
int
kmod_sweep(struct kmod_system *system)
{
	int error = 0;

	if (system->is_sweeping)
		return 0;
	system->is_sweeping = true;
	do
		mark_waiting(&system->departed);
	while (run_registered(system) || retire_one(system, &error));
	free_unneeded(system);
	system->is_sweeping = false;
	return error;
}
