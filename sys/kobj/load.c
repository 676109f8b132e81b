/* The two steps, as lists of their phases. */
#include "target.h"

/* Each new layout has room for all that the last one needed. */
#define MAX_LAYOUTS 16

static int
check_request(const struct kld_object *object)
{
	if (!(object->flags & KLD_LAZY))
		return 0;
	if (!KLD_HAS_LAZY_BINDING)
		return kld_fail(object, KLD_EINVAL,
		    "lazy binding is not supported on " CPU_NAME
		    ": its handler has no stub that binds on first use");
	if (object->port->unbound == NULL)
		return kld_fail(object, KLD_EINVAL,
		    "lazy binding needs the port's unbound hook");
	return 0;
}

/* A stub for every import is enough for nearly every module. */
static void
guess_stub_room(struct kld_object *object)
{
	if (object->loaded_count != 0 &&
	    kld_is_text(object->sections[object->sequence->index].segment))
		object->segments[KLD_TEXT].tail.wanted =
		    (size_t)object->import_count * CPU_STUB_SIZE;
}

static int
build(struct kld_object *object)
{
	int error = kld_lay_out(object, cpu_reach(object->port->features));

	if (error || (error = kld_copy(object)) != 0)
		return error;
	kld_place_symbols(object);
	if (cpu_file_has_code_reversed(object->elf_flags) &&
	    (error = kld_reverse_code(object)) != 0)
		return error;
	return kld_relocate(object);
}

static void
unbuild(struct kld_object *object)
{
	kld_unplace_symbols(object);
	kld_empty_areas(object);
	kld_pool_free(object, &object->waiting_pool);
	kld_unmap(object);
}

static int
load(struct kld_object *object, const struct kld_request *request)
{
	int error;

	if ((error = check_request(object)) != 0 ||
	    (error = kld_read_headers(object)) != 0 ||
	    (error = kld_choose_sections(object)) != 0 ||
	    (error = kld_read_symbols(object)) != 0 ||
	    (error = kld_check_modes(object)) != 0 ||
	    (error = kld_arrange(object, request)) != 0)
		return error;
	kld_bind_kernel(object);
	guess_stub_room(object);
	for (unsigned layouts = 0; layouts < MAX_LAYOUTS; layouts++) {
		if ((error = build(object)) != 0 || !kld_widen_areas(object))
			return error;
		unbuild(object);
	}
	return kld_fail(object, KLD_ENOEXEC,
	    "its need for stubs does not settle; split the module");
}

KLD_PER_TARGET int
kld_load(const struct kld_port *port, const struct kld_request *request,
    struct kld_object **result)
{
	struct kld_object *object = kld_create(port, request);
	int error;

	if (object == NULL)
		return KLD_ENOMEM;
	object->word_size = sizeof(kld_word_t);
	object->mode_bit = CPU_MODE_BIT;
	object->last_address = ~(kld_word_t)0;
	if ((error = load(object, request)) != 0) {
		kld_unload(object);
		return error;
	}
	kld_end_load(object);
	*result = object;
	return 0;
}

KLD_PER_TARGET int
kld_affix(struct kld_object *object)
{
	int error;

	if ((error = kld_bind_modules(object)) != 0 ||
	    (error = kld_relocate_waiting(object)) != 0 ||
	    (cpu_needs_code_reversed(object->port->features) &&
		(error = kld_reverse_code(object)) != 0) ||
	    (error = kld_export(object)) != 0 ||
	    (error = kld_seal(object)) != 0) {
		kld_unload(object);
		return error;
	}
	kld_pool_free(object, &object->waiting_pool);
	kld_forget_destinations(object);
	return 0;
}
