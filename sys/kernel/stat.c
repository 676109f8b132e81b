/* What modstat shows. */
#include "kernel.h"

#define field(text, ...) reply(text "%c", __VA_ARGS__, '\0')

static const struct kmod *
find(const char *name)
{
	const struct kmod *module = kmod_find(&kernel_modules, name);

	if (module == NULL)
		notice("no module named '%s' is loaded\n", name);
	return module;
}

static void
describe(const struct kmod *module)
{
	static const char *const sources[] = {
		[KMOD_BUILTIN] = "builtin",
		[KMOD_BOOT] = "boot",
		[KMOD_FILESYS] = "filesys",
	};
	bool disabled = module->state == KMOD_DISABLED;
	const char *required = module->required;

	field("%s", module->name);
	field("%s", kmod_class_name(module->modclass));
	field("%s", sources[module->source]);
	field("%s", disabled ? "f" : module->automatic ? "a" : "-");
	field("%d", disabled ? -1 : (int)module->references);
	if (module->object != NULL) {
		struct kld_memory text = kld_segment(module->object, KLD_TEXT);

		field("%lx", text.address);
		field("%lu", (unsigned long)text.size);
	} else {
		field("%d", 0);
		field("%s", "-");
	}
	field("%s", required && *required ? required : "-");
}

int
serve_stat(const char *name)
{
	const struct kmod *module = kernel_modules.started.first;

	if (name == NULL) {
		for (; module != NULL; module = module->next)
			describe(module);
		return 0;
	}
	if ((module = find(name)) == NULL)
		return ENOENT;
	describe(module);
	return 0;
}

static void
begin_row(const char *kind, kld_addr_t address, size_t size)
{
	field("%s", kind);
	field("0x%lx", address);
	field("0x%lx", (unsigned long)size);
}

static void
describe_stub(void *arg, const struct kld_stub_info *stub)
{
	(void)arg;
	begin_row("stub", stub->address, stub->size);
	field("%s", "-");
	field("%s", stub->name);
}

int
serve_map(const char *name)
{
	const struct kmod *module = find(name);
	struct kld_section_info section;

	if (module == NULL)
		return ENOENT;
	if (module->object == NULL) {
		notice("%s is built in, and has no map of its own\n", name);
		return EINVAL;
	}
	field("%s", module->path);
	for (unsigned i = 0; i < kld_section_count(module->object); i++) {
		if (!kld_section(module->object, i, &section))
			continue;
		begin_row("section", section.memory.address,
		    section.memory.size);
		field("%u", i);
		field("%s", section.name);
	}
	kld_each_stub(module->object, describe_stub, NULL);
	return 0;
}

int
serve_calls(const char *name)
{
	const struct kmod *module = find(name);

	return module != NULL ? profile_reply(module) : ENOENT;
}
