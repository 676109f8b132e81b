/* What MODULE() left in a file. No pointer in it is followed unchecked. */
#include "internal.h"

/* The module's bytes from an address to the end of their segment. */
static size_t
bytes_at(const struct kmod *module, const void *address, const char **bytes)
{
	enum kld_segment segment = kmod_segment_at(module, (kld_addr_t)address);
	struct kld_memory memory;
	size_t offset;

	if (segment == KLD_SEGMENTS)
		return 0;
	memory = kld_segment(module->object, segment);
	offset = (kld_addr_t)address - memory.address;
	*bytes = (const char *)memory.bytes + offset;
	return memory.size - offset;
}

/* Point at the string's bytes, if the module holds all of them. */
static bool
follow_string(const struct kmod *module, const char **string)
{
	size_t size = bytes_at(module, *string, string);

	while (size > 0 && (*string)[size - 1] != '\0')
		size--;
	return size > 0;
}

static bool
follow_entry(struct kmod *module, const void *entry, modinfo_t *info)
{
	const void *address;
	const char *bytes;

	memcpy(&address, entry, sizeof(address));
	module->declaration = address;
	if (bytes_at(module, address, &bytes) < sizeof(*info))
		return false;
	memcpy(info, bytes, sizeof(*info));
	return follow_string(module, &info->mi_name) &&
	    (!info->mi_required || follow_string(module, &info->mi_required));
}

static int
set_name(struct kmod *module, const char *name, size_t length)
{
	if (length == 0 || length >= MAXMODNAME)
		return KMOD_FAIL(module->system, length ? ENAMETOOLONG : EINVAL,
		    "'%s' cannot name a module: a name has 1 to %u bytes\n",
		    name, MAXMODNAME - 1);
	memcpy(module->name, name, length);
	return 0;
}

/* An object with no declaration takes its file's name, less the suffix. */
static int
declare_library(struct kmod *module)
{
	const char *name = module->path, *suffix = NULL, *end;

	for (end = name; *end != '\0'; end++) {
		if (*end == '/') {
			name = end + 1;
			suffix = NULL;
		} else if (*end == '.' && end != name) {
			suffix = end;
		}
	}
	module->modclass = MODULE_CLASS_MISC;
	return set_name(module, name, (size_t)((suffix ? suffix : end) - name));
}

int
kmod_declare(struct kmod *module, const modinfo_t *info)
{
	int error = set_name(module, info->mi_name, strlen(info->mi_name));

	module->modclass = info->mi_class;
	module->modcmd = info->mi_modcmd;
	if (error != 0 || info->mi_required == NULL)
		return error;
	return kmod_keep_string(module->system, info->mi_required,
	    &module->required);
}

int
kmod_judge_declaration(struct kmod *module, size_t set_size,
    const modinfo_t *info, bool force)
{
	const struct kmod_system *system = module->system;

	if (set_size == 0) {
		if (force)
			return declare_library(module);
		return KMOD_FAIL(system, ENOEXEC,
		    "%s has no MODULE() declaration; "
		    "modload -f takes it as a library\n",
		    module->path);
	}
	if (set_size != sizeof(void *))
		return KMOD_FAIL(system, ENOEXEC,
		    "%s must have exactly one MODULE() declaration\n",
		    module->path);
	if (info == NULL || info->mi_class <= MODULE_CLASS_ANY ||
	    info->mi_class >= MODULE_CLASS_MAX)
		return KMOD_FAIL(system, ENOEXEC,
		    "the MODULE() declaration of %s has no valid class, "
		    "or points outside the module, as it does after strip\n",
		    module->path);
	if (info->mi_version != MODULE_ABI_VERSION && !force)
		return KMOD_FAIL(system, EPROGMISMATCH,
		    "%s was built for kernel version %u, and this is version "
		    "%u; rebuild it, or insist with modload -f\n",
		    module->path, info->mi_version, MODULE_ABI_VERSION);
	return kmod_declare(module, info);
}

static const modinfo_t *
follow_set(struct kmod *module, size_t *set_size, modinfo_t *info)
{
	struct kld_memory set;

	if (!kld_find_section(module->object, KMOD_LINK_SET, &set))
		set.size = 0;
	*set_size = set.size;
	return set.size == sizeof(void *) &&
		follow_entry(module, set.bytes, info) ?
	    info :
	    NULL;
}

int
kmod_read_declaration(struct kmod *module, bool force)
{
	modinfo_t copy;
	size_t set_size;
	const modinfo_t *info = follow_set(module, &set_size, &copy);

	return kmod_judge_declaration(module, set_size, info, force);
}

int
kmod_find_declaration(struct kmod *module)
{
	modinfo_t copy;
	size_t set_size;
	const modinfo_t *info = follow_set(module, &set_size, &copy);

	if (info != NULL ? strcmp(info->mi_name, module->name) == 0 :
			   set_size == 0 && module->modcmd == NULL)
		return 0;
	return KMOD_FAIL(module->system, ENOEXEC,
	    "the MODULE() declaration of %s has changed since it was read, "
	    "or points outside the module\n",
	    module->path);
}

/*
 * The command may be a required module's function, and so is known only now.
 * The list of requirements cannot be, since it had to be read first.
 */
int
kmod_finish_declaration(struct kmod *module)
{
	modinfo_t info;

	if (module->declaration == NULL)
		return 0;
	memcpy(&info, module->declaration, sizeof(info));
	module->modcmd = info.mi_modcmd;
	if (info.mi_required == NULL || module->required != NULL)
		return 0;
	return KMOD_FAIL(module->system, ENOEXEC,
	    "the list of modules that %s requires lies in another module; "
	    "give MODULE() a string of its own\n",
	    module->name);
}
