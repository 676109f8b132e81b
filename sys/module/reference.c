/*
 * A module holds one reference on each module that it requires or is bound
 * to. Each is a node in the user's tree, whose key is the provider.
 */
#include "internal.h"

static bool
refers_to(struct kmod *user, const struct kmod *provider)
{
	struct kld_table tree = { .buckets = &user->providers };

	return kld_table_find(&tree, (kld_addr_t)provider, "") != NULL;
}

int
kmod_refer(struct kmod *user, struct kmod *provider)
{
	struct kld_table tree = { .buckets = &user->providers };
	struct kld_node *node;

	if (user == provider || refers_to(user, provider))
		return 0;
	/* Its init may yet fail, or its fini is running: it may not stay. */
	if (provider->state != KMOD_LIVE)
		return KMOD_FAIL(user->system, EDEADLK,
		    "%s cannot use %s, which is being loaded or unloaded\n",
		    user->name, provider->name);
	if ((node = kmod_alloc(user->system, sizeof(*node))) == NULL)
		return ENOMEM;
	*node = (struct kld_node){ .key = (kld_addr_t)provider, .name = "" };
	kld_table_add(&tree, node);
	provider->references++;
	return 0;
}

int
kmod_hold(void *cookie, struct kld_object *user, struct kld_object *provider)
{
	(void)cookie;
	return kmod_refer(kld_owner(user), kld_owner(provider));
}

void
kmod_release_providers(struct kmod *user)
{
	struct kld_table tree = { .buckets = &user->providers };
	struct kld_node *node;

	while ((node = user->providers) != NULL) {
		((struct kmod *)node->key)->references--;
		kld_table_remove(&tree, node);
		kmod_free(user->system, node, sizeof(*node));
	}
}

const struct kmod *
kmod_some_user(const struct kmod *provider)
{
	struct kmod *user = provider->system->started.last;

	while (user != NULL && !refers_to(user, provider))
		user = user->previous;
	return user;
}
