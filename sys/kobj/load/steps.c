/* kld_load() and kld_affix(), as lists of their stages. */
#include "../symbol/prefetch.h"
#include "load.h"

/* Each new image has room for all that the last one needed. */
#define MOST_IMAGES 16

static bool
check_request(struct kld_context *context, const struct kld_request *request)
{
	const char *fault = NULL;

	if (!KLD_CONFIG_ORDER && request->order != NULL)
		return KLD_LEFT_OUT(context, "an order");
	if (!(request->flags & KLD_LAZY))
		return true;
	if (!KLD_HAS_LAZY_BINDING)
		fault = "lazy binding is not supported on " CPU_NAME
			": its handler has no stub that binds on first use";
	else if (context->port->unbound == NULL)
		fault = "lazy binding needs the port's unbound hook";
	return fault == NULL ||
	    KLD_FAIL(context, KLD_CAUSE_REQUEST, NULL, "%s", fault);
}

KLD_STAGE bool
kld_begin_load(struct kld_load *load, const struct kld_port *port,
    const struct kld_request *request)
{
	struct kld_object *object = kld_create(port, request);

	if (object == NULL)
		return false;
	__builtin_memset(load, 0, offsetof(struct kld_load, linker));
	load->object = object;
	load->reader.context = load->input.context = &object->context;
	load->reader.source = request->source;
	load->input.reader = &load->reader;
	load->input.kept = &object->details->arena;
	load->plan.input = &load->input;
	return true;
}

/* From here on the object can be asked about its sections and symbols. */
static void
describe_object(struct kld_object *object, const struct kld_plan *plan)
{
	const struct kld_input *input = plan->input;

	object->details->chunks = plan->chunks;
	object->details->section_names = input->section_names;
	object->details->section_count = input->section_count;
	object->details->bindings.symbols = input->symbols;
	if (KLD_SKIPS_LABELS)
		object->details->skipped_labels = kld_is_renumbered(
		    &input->renumbering);
	object->export_room = input->export_count;
	object->elf_flags = input->abi.flags;
	object->mode_bit = CPU_MODE_BIT;
	object->is_prelinked = kld_is_prelinked(input);
}

static bool
arrange_by_order(struct kld_load *load, const struct kld_request *request)
{
	struct kld_context *context = &load->object->context;
	const uint32_t common = load->input.section_count + KLD_COMMON_SECTION;
	unsigned *ranks;
	int error;

	if (kld_is_prelinked(&load->input))
		return KLD_FAIL(context, KLD_CAUSE_REQUEST, NULL,
		    "it is prelinked, so its order is fixed; load the original, "
		    "or give the order to kobj pack --prelink");
	ranks = kld_alloc_zeros(context, &load->reader.scratch,
	    kld_all_sections(&load->input), sizeof(*ranks));
	if (ranks == NULL)
		return false;
	/* The storage of COMMON symbols comes last, unless it is shuffled. */
	ranks[common] = ~0U;
	load->object->details->common_align =
	    load->input.sections[common].align;
	error = request->order(load->object, request->order_arg, ranks);
	context->error = error;
	return error == 0 && kld_arrange(&load->plan, ranks);
}

KLD_STAGE KLD_OWN_FRAME bool
kld_make_plan(struct kld_load *load, const struct kld_request *request)
{
	if (!kld_read_module(&load->input))
		return false;
	kld_prefetch_searches(&load->input, KLD_PREFETCH_BUCKETS);
	if (!kld_classify(&load->plan))
		return false;
	describe_object(load->object, &load->plan);
	kld_guess_room(&load->plan,
	    cpu_stub_size(kld_stub_features(&load->input)));
	if (KLD_CONFIG_ORDER && request->order != NULL)
		return arrange_by_order(load, request);
	return !KLD_CONFIG_PLAIN || kld_arrange(&load->plan, NULL);
}

KLD_STAGE void
kld_begin_image(struct kld_load *load)
{
	struct kld_object *object = load->object;
	struct kld_linker *linker = &load->linker;
	struct kld_image *image = &linker->image;

	__builtin_memset(linker, 0, sizeof(*linker));
	image->context = &object->context;
	image->mapping = &object->mapping;
	image->chunks = load->plan.chunks;
	image->chunk_count = kld_all_sections(&load->input);
	image->features = kld_stub_features(&load->input);
	image->scratch = linker->pending_slab.arena = KLD_CONFIG_PENDING ?
	    &object->link_arena :
	    &load->reader.scratch;
	image->entry_slab.arena = &object->details->entry_arena;
	linker->bindings = &object->details->bindings;
	linker->section_names = load->input.section_names;
	if (KLD_CUTS_PADDING)
		linker->padding = &load->padding;
	kld_place(&load->plan);
}

KLD_STAGE KLD_OWN_FRAME bool
kld_fill_image(struct kld_load *load)
{
	struct kld_image *image = &load->linker.image;
	struct kld_bindings *bindings = load->linker.bindings;

	kld_prefetch_searches(&load->input, KLD_PREFETCH_ROOTS);
	if (!kld_map(image, &load->plan) || !kld_settle(image, &load->plan) ||
	    !kld_copy(image, &load->plan) ||
	    (KLD_CUTS_PADDING &&
		!kld_copy_around_cuts(&load->padding, image, &load->input)))
		return false;
	kld_prefetch_searches(&load->input, KLD_PREFETCH_NAMES);
	if (KLD_CONFIG_RELAYOUT && bindings->addresses != NULL)
		kld_rebind_own(bindings, &load->plan);
	else if (!kld_bind(bindings, &load->plan))
		return false;
	return !cpu_file_has_code_reversed(load->input.abi.flags) ||
	    kld_reverse_code(image, &load->input.symbols);
}

KLD_STAGE void
kld_discard_image(struct kld_load *load)
{
	struct kld_object *object = load->object;

	kld_unmap(object->context.port, &object->mapping);
	kld_release(&object->context, &object->link_arena);
	kld_release(&object->context, &object->details->entry_arena);
}

static bool
make_image(struct kld_load *load)
{
	const struct kld_image *image = &load->linker.image;

	for (unsigned images = 0; images < MOST_IMAGES; images++) {
		kld_begin_image(load);
		if (!kld_fill_image(load) ||
		    !kld_relocate(&load->linker, &load->plan))
			return false;
		if (KLD_CUTS_PADDING &&
		    kld_make_cuts(&load->padding, &load->plan)) {
			kld_discard_image(load);
			continue;
		}
		if (KLD_CONFIG_RELAYOUT ? kld_pools_suffice(image) :
					  !image->overflowed)
			return true;
		if (!KLD_CONFIG_RELAYOUT)
			return KLD_LEFT_OUT(image->context,
			    "more room for stubs");
		if (!kld_widen_plan(image, &load->plan))
			return false;
		kld_discard_image(load);
	}
	return KLD_FAIL(image->context, KLD_CAUSE_RANGE, NULL,
	    "its need for stubs does not settle; split the module");
}

KLD_STAGE KLD_OWN_FRAME bool
kld_keep_arrays(struct kld_object *object, const struct kld_plan *plan)
{
	struct kld_array *array;

	if (plan->array_count == 0)
		return true;
	object->arrays = array = kld_alloc(&object->context, &object->arena,
	    plan->array_count, sizeof(*array));
	if (array == NULL)
		return false;
	object->array_count = plan->array_count;
	for (uint32_t i = 0; i < plan->loaded_count; i++) {
		const struct kld_chunk *chunk = &plan->chunks[kld_nth(plan, i)];

		if (kld_is_array(chunk))
			*array++ = (struct kld_array){ chunk->address,
				chunk->size, chunk->role == KLD_DESTRUCTORS,
				chunk->traits & KLD_REVERSED };
	}
	return true;
}

/* The last relocation has been applied. */
static bool
finish_image(struct kld_object *object, const struct kld_linker *linker)
{
	const struct kld_image *image = &linker->image;

	kld_close_pools(image);
	object->details->latest_entry = image->latest_entry;
	return !cpu_needs_code_reversed(image->features) ||
	    kld_reverse_code(image, &linker->bindings->symbols);
}

/* Only a linker that has work left outlives the load. */
static KLD_OWN_FRAME bool
keep_image(struct kld_object *object, const struct kld_linker *linker)
{
	object->init_use = (unsigned char)linker->init_use;
	if (!KLD_CONFIG_PENDING || linker->first_pending == NULL)
		return finish_image(object, linker);
	kld_close_pools(&linker->image);
	object->details->latest_entry = linker->image.latest_entry;
	object->linker = kld_alloc(&object->context, &object->link_arena, 1,
	    sizeof(*linker));
	if (object->linker != NULL)
		*object->linker = *linker;
	return object->linker != NULL;
}

static int
abandon(struct kld_object *object)
{
	int error = object->context.error;

	kld_unload(object);
	return error;
}

KLD_STAGE int
kld_end_load(struct kld_load *load, bool succeeded)
{
	kld_release(&load->object->context, &load->reader.scratch);
	return succeeded ? 0 : abandon(load->object);
}

KLD_STAGE bool
kld_run_stages(struct kld_load *load, const struct kld_request *request)
{
	struct kld_object *object = load->object;

	/* Only a module in flash can publish without the port's table. */
	if (object->context.port->symbols == NULL)
		object->context.flags |= KLD_PRIVATE;
	return check_request(&object->context, request) &&
	    kld_make_plan(load, request) &&
	    kld_check_abi(&load->input, kld_features(object->context.port)) &&
	    make_image(load) &&
	    (!cpu_must_vet(&load->input.abi,
		 kld_features(object->context.port)) ||
		kld_vet_code(&load->linker.image, &load->input)) &&
	    kld_keep_arrays(object, &load->plan) &&
	    keep_image(object, &load->linker);
}

KLD_PER_TARGET int
kld_load(const struct kld_port *port, const struct kld_request *request,
    struct kld_object **result)
{
	struct kld_load load;
	bool loaded;

	if (!kld_begin_load(&load, port, request))
		return KLD_ENOMEM;
	loaded = kld_run_stages(&load, request);
	if (loaded)
		*result = load.object;
	return kld_end_load(&load, loaded);
}

static bool
bind_pending(struct kld_object *object)
{
	struct kld_linker *linker = object->linker;

	if (!kld_bind_modules(&object->context, &object->details->bindings) ||
	    (linker != NULL &&
		(!kld_relocate_pending(linker) ||
		    !finish_image(object, linker))))
		return false;
	object->linker = NULL;
	kld_release(&object->context, &object->link_arena);
	return true;
}

/* The exports come last, since a lazy call may find them at once. */
KLD_PER_TARGET int
kld_affix(struct kld_object *object)
{
	if ((!KLD_CONFIG_PENDING || bind_pending(object)) &&
	    (!CPU_HAS_PADDING || !KLD_CONFIG_PLAIN || object->is_prelinked ||
		kld_drop_labels(object)) &&
	    kld_protect(object) && kld_export(object))
		return 0;
	return abandon(object);
}
