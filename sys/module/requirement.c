/* The names in a module's list of requirements, and all that they lead to. */
#include "internal.h"

static bool
is_separator(char c)
{
	return c == ',' || c == ' ' || c == '\t';
}

size_t
kmod_next_required(const char **list)
{
	size_t length = 0;

	while (is_separator(**list))
		(*list)++;
	while ((*list)[length] != '\0' && !is_separator((*list)[length]))
		length++;
	return length;
}

/* Mark what a module requires, and add it to the work unless it was marked. */
static struct kmod *
mark_direct(const struct kmod *user, struct kmod *work)
{
	struct kmod_system *system = user->system;
	const char *list = user->required ? user->required : "";

	for (size_t length; (length = kmod_next_required(&list)) != 0;
	     list += length) {
		char name[MAXMODNAME] = "";
		struct kmod *provider;

		memcpy(name, list, length < MAXMODNAME ? length : 0);
		provider = kmod_find(system, name);
		if (provider != NULL &&
		    provider->required_at != system->markings) {
			provider->required_at = system->markings;
			provider->next_required = work;
			work = provider;
		}
	}
	return work;
}

/* The marks are kept until another module asks, so a load makes them once. */
bool
kmod_depends(void *cookie, struct kld_object *user, struct kld_object *provider)
{
	const struct kmod *module = kld_owner(user);
	struct kmod_system *system = module->system;

	(void)cookie;
	if (system->marked_for != module) {
		system->marked_for = module;
		system->markings++;
		for (struct kmod *work = mark_direct(module, NULL);
		     work != NULL;)
			work = mark_direct(work, work->next_required);
	}
	return ((const struct kmod *)kld_owner(provider))->required_at ==
	    system->markings;
}
