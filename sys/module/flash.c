/*
 * A module that goes in flash is bound as it is written, so it is installed
 * only once those that it requires are running. Its declaration is read
 * beforehand.
 */
#include "internal.h"

#define MOST_REQUIRED_BYTES 128U

struct preview {
	const struct kmod *module;
	const struct kld_request *request;
	int error; /* of the first peek that failed */
};

/* Give the number of bytes that the module has there. */
static size_t
peek(struct preview *preview, const char *section, const void *address,
    void *buffer, size_t size)
{
	struct kld_peek wish = { section, (kld_addr_t)address, buffer, size,
		0 };

	if (preview->error == 0)
		preview->error = kld_peek(preview->module->system->port,
		    preview->request, &wish);
	return wish.available;
}

/* Point at a copy of the string, which is cut short if it fills the buffer. */
static bool
peek_string(struct preview *preview, const char **string, char *buffer,
    size_t size)
{
	size_t available = peek(preview, NULL, *string, buffer, size);

	buffer[size - 1] = '\0';
	*string = buffer;
	return preview->error == 0 && strlen(buffer) < available;
}

int
kmod_preview(struct kmod *module, const struct kld_request *request, bool force)
{
	struct preview preview = { module, request, 0 };
	char name[MAXMODNAME + 1], required[MOST_REQUIRED_BYTES + 1];
	const void *entry;
	modinfo_t info;
	size_t size = peek(&preview, KMOD_LINK_SET, NULL, &entry,
	    sizeof(entry));
	bool is_whole = size == sizeof(entry) &&
	    peek(&preview, NULL, entry, &info, sizeof(info)) >= sizeof(info) &&
	    peek_string(&preview, &info.mi_name, name, sizeof(name)) &&
	    (info.mi_required == NULL ||
		peek_string(&preview, &info.mi_required, required,
		    sizeof(required)));

	if (preview.error != 0)
		return preview.error;
	if (is_whole && info.mi_required != NULL &&
	    strlen(required) == MOST_REQUIRED_BYTES)
		return KMOD_FAIL(module->system, ENAMETOOLONG,
		    "%s goes in flash, so the list of modules that it requires "
		    "may have at most %u bytes\n",
		    module->path, MOST_REQUIRED_BYTES - 1);
	module->awaits_flash = true;
	return kmod_judge_declaration(module, size, is_whole ? &info : NULL,
	    force);
}

int
kmod_install(struct kmod *module)
{
	const struct kmod_system *system = module->system;
	struct kld_request request = { .name = module->path, .owner = module };
	int error = kmod_open(module, &request.source);

	if (error != 0)
		return error;
	error = kld_install(system->port, system->flash, &request,
	    &module->object);
	kmod_close(system, &request.source);
	return error != 0 ? error : kmod_find_declaration(module);
}
