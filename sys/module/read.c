/* From a request to a waiting module: the order, the file, the declaration. */
#include "internal.h"

static int
open_file(const struct kmod_system *system, const char *path,
    struct kld_source *source)
{
	*source = (struct kld_source){ 0 };
	return system->open(system->port->cookie, path, source);
}

int
kmod_open(const struct kmod *module, struct kld_source *source)
{
	int error = open_file(module->system, module->path, source);

	if (error == 0)
		return 0;
	return KMOD_FAIL(module->system, error, "cannot open %s: %s\n",
	    module->path, kmod_strerror(error));
}

void
kmod_close(const struct kmod_system *system, const struct kld_source *source)
{
	if (system->close != NULL)
		system->close(system->port->cookie, source);
}

static int
copy_order(const struct kmod_system *system, const struct kld_source *source,
    struct kld_order_text *order)
{
	size_t limit = system->port->limits.order_size;
	char *text;

	if (source->size > (limit ? limit : KLD_MAX_ORDER_SIZE))
		return EFBIG;
	if (source->size == 0)
		return 0;
	if ((order->text = text = kmod_alloc(system, source->size)) == NULL)
		return ENOMEM;
	order->size = source->size;
	if (source->memory == NULL)
		return source->read(source->cookie, text, source->size, 0);
	memcpy(text, source->memory, source->size);
	return 0;
}

/* The caller frees the text, even after a failure. */
static int
read_order(const struct kmod_system *system, struct kld_order_text *order,
    bool optional)
{
	struct kld_source source;
	int error = open_file(system, order->name, &source);

	if (error == 0) {
		error = copy_order(system, &source, order);
		kmod_close(system, &source);
	} else if (optional &&
	    (error == ENOENT || error == ENOTDIR || error == ENAMETOOLONG)) {
		return 0;
	}
	if (error != 0)
		kld_print(system->port, "cannot read the order file %s: %s\n",
		    order->name, kmod_strerror(error));
	return error;
}

static int
read_object(struct kmod *module, const struct kld_order_text *order,
    const struct kmod_request *wish)
{
	const struct kmod_system *system = module->system;
	const struct kld_shuffle shuffle = { system->random,
		system->port->cookie, order };
	struct kld_object *object;
	struct kld_request request = {
		.name = module->path,
		.flags = KLD_SPLIT_INIT | (wish->lazy ? KLD_LAZY : 0),
		.order = order->size != 0 ? kld_order_by_text : NULL,
		.order_arg = order,
		.owner = module,
	};
	int error = kmod_open(module, &request.source);

	if (error != 0)
		return error;
	if (wish->shuffle) {
		request.order = kld_order_at_random;
		request.order_arg = &shuffle;
	}
	if (system->flash != NULL && !wish->lazy &&
	    kld_can_install(&request.source))
		error = kmod_preview(module, &request, wish->force);
	else if ((error = kld_load(system->port, &request, &object)) == 0)
		module->object = object;
	/* A user who gave no order must be told where this one came from. */
	if (error == EINVAL && wish->order == NULL && order->size != 0 &&
	    kld_can_install(&request.source))
		kld_print(system->port,
		    "%s lies beside a prelinked module; remove it\n",
		    order->name);
	kmod_close(system, &request.source);
	return error;
}

static int
read_files(struct kmod *module, const struct kmod_request *request)
{
	const struct kmod_system *system = module->system;
	size_t size = kmod_path_size(system->directory, request->name);
	char *path = kmod_alloc(system, size);
	struct kld_order_text order = { .name = request->order };
	int error;

	if (path == NULL)
		return ENOMEM;
	kmod_file_path(path, system->directory, request->name);
	error = kmod_keep_string(system, path, &module->path);
	if (!error && !order.name && kmod_order_path(path, module->path))
		order.name = path;
	if (!error && order.name)
		error = read_order(system, &order, request->order == NULL);
	if (!error)
		error = read_object(module, &order, request);
	kmod_free(system, (void *)order.text, order.size);
	kmod_free(system, path, size);
	return error;
}

/* Is this the module that was asked for? */
static int
check_identity(const struct kmod *module, const struct kmod_request *request)
{
	if (!kmod_is_path(request->name) &&
	    strcmp(module->name, request->name) != 0)
		return KMOD_FAIL(module->system, ENOENT,
		    "%s declares the module name %s, not %s\n", module->path,
		    module->name, request->name);
	if (request->modclass != MODULE_CLASS_ANY &&
	    request->modclass != module->modclass)
		return KMOD_FAIL(module->system, ENOENT,
		    "%s is of class %s, not %s\n", module->name,
		    kmod_class_name(module->modclass),
		    kmod_class_name(request->modclass));
	return 0;
}

int
kmod_read(struct kmod_system *system, const struct kmod_request *request,
    enum kmod_source source, struct kmod **result)
{
	struct kmod *module;
	int error;

	if (request->name[0] == '\0')
		return KMOD_FAIL(system, ENOENT, "the module name is empty\n");
	if (request->shuffle && system->random == NULL)
		return KMOD_FAIL(system, EINVAL,
		    "cannot shuffle %s: this kernel has no source of "
		    "randomness\n",
		    request->name);
	if ((module = kmod_create(system, source)) == NULL)
		return ENOMEM;
	error = read_files(module, request);
	if (error == 0 && !module->awaits_flash)
		error = kmod_read_declaration(module, request->force);
	if (error == 0)
		error = check_identity(module, request);
	if (error == 0)
		error = kmod_enrol(module);
	if (error == 0)
		*result = module;
	else
		kmod_discard(module);
	return error;
}
