/* The modules that are there before the first request. */
#include "internal.h"

int
kmod_add_builtin(struct kmod_system *system, const modinfo_t *info)
{
	struct kmod *module = kmod_create(system, KMOD_BUILTIN);
	int error;

	if (module == NULL)
		return ENOMEM;
	if ((error = kmod_declare(module, info)) == 0)
		error = kmod_enrol(module);
	if (error != 0)
		kmod_discard(module);
	return error;
}

int
kmod_prime(struct kmod_system *system, const char *name)
{
	struct kmod_request request = { .name = name };
	struct kmod *module;

	return kmod_read(system, &request, KMOD_BOOT, &module);
}

void
kmod_start_all(struct kmod_system *system)
{
	/* Each class may count on those before it. */
	static const modclass_t classes[] = { MODULE_CLASS_SECMODEL,
		MODULE_CLASS_BUFQ, MODULE_CLASS_DRIVER, MODULE_CLASS_VFS,
		MODULE_CLASS_EXEC, MODULE_CLASS_MISC };

	for (size_t i = 0; i < sizeof(classes) / sizeof(classes[0]); i++) {
		struct kmod *module;

		while ((module = system->waiting[classes[i]].first) != NULL) {
			char name[MAXMODNAME];
			int error;

			memcpy(name, module->name, sizeof(name));
			if ((error = kmod_start(module, NULL)) != 0)
				kld_print(system->port,
				    "booting without %s: %s\n", name,
				    kmod_strerror(error));
		}
	}
}
