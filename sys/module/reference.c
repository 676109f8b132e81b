/*
 * A module holds one reference on each module that it requires or is bound
 * to. Each is a node in the user's tree, whose key is the provider.
 */
#include "internal.h"

/* A reference begins with its node. */
static struct kmod_reference *
find_reference(struct kmod *user, const struct kmod *provider)
{
	struct kld_table tree = { .buckets = &user->providers };

	return (void *)kld_table_find(&tree, (kld_addr_t)provider, "");
}

int
kmod_refer(struct kmod *user, struct kmod *provider)
{
	struct kld_table tree = { .buckets = &user->providers };
	struct kmod_reference *reference;

	if (user == provider || find_reference(user, provider) != NULL)
		return 0;
	/* Its init may yet fail, or its fini is running: it may not stay. */
	if (provider->state != KMOD_LIVE)
		return KMOD_FAIL(user->system, EDEADLK,
		    "%s cannot use %s, which is being loaded or unloaded\n",
		    user->name, provider->name);
	if ((reference = kmod_alloc(user->system, sizeof(*reference))) == NULL)
		return ENOMEM;
	*reference = (struct kmod_reference){
		.node = { .key = (kld_addr_t)provider, .name = "" },
		.earlier = user->latest_reference,
		.provider = provider,
	};
	user->latest_reference = reference;
	kld_table_add(&tree, &reference->node);
	/* A destructor's lazy call keeps only the provider's memory. */
	if (user->state != KMOD_DEPARTED)
		provider->references++;
	return 0;
}

int
kmod_hold(void *cookie, struct kld_object *user, struct kld_object *provider)
{
	(void)cookie;
	return kmod_refer(kld_owner(user), kld_owner(provider));
}

/* No one constructs a constant, such as a class's table of methods. */
void
kmod_share(void *cookie, struct kld_object *user, struct kld_object *provider,
    kld_addr_t variable)
{
	(void)cookie;
	if (kmod_segment_at(kld_owner(provider), variable) == KLD_DATA)
		find_reference(kld_owner(user), kld_owner(provider))->shares =
		    true;
}

void
kmod_release_providers(const struct kmod *user)
{
	for (const struct kmod_reference *reference = user->latest_reference;
	     reference != NULL; reference = reference->earlier)
		reference->provider->references--;
}

void
kmod_free_references(struct kmod *user)
{
	struct kmod_reference *reference;

	while ((reference = user->latest_reference) != NULL) {
		user->latest_reference = reference->earlier;
		kmod_free(user->system, reference, sizeof(*reference));
	}
	user->providers = NULL;
}

const struct kmod *
kmod_some_user(const struct kmod *provider)
{
	struct kmod *user = provider->system->started.last;

	while (user != NULL && find_reference(user, provider) == NULL)
		user = user->previous;
	return user;
}
