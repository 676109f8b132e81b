/* kld_install(), as a list of its stages. */
#include "install.h"

/* Each new layout has room for all the stubs that the last one needed. */
#define MOST_LAYOUTS 16

/* A pool is filled in any order, so it is built in RAM. */
static bool
buffer_pools(struct kld_image *image, struct kld_arena *arena)
{
	for (unsigned i = 0; i < KLD_POOLS; i++) {
		struct kld_pool *pool = &image->pools[i];

		pool->room = pool->expected;
		if (pool->room != 0 &&
		    !(pool->bytes = kld_alloc_zeros(image->context, arena, 1,
			  pool->room)))
			return false;
	}
	return true;
}

/* The first values of the variables are in a table, and lie as they will. */
static size_t
offset_in_slot(const struct kld_installer *installer, unsigned segment,
    kld_addr_t address)
{
	const struct kld_object *object = installer->stream.load.object;

	if (!kld_is_writable(segment))
		return address - object->installed->slot.address;
	return address - object->mapping.pages[KLD_DATA].address +
	    installer->record.tables[KLD_SLOT_DATA].offset;
}

static bool
write_segment(struct kld_installer *installer, unsigned segment)
{
	const struct kld_plan *plan = &installer->stream.load.plan;
	struct kld_writer *writer = &installer->writer;

	for (uint32_t i = 0; i < plan->loaded_count; i++) {
		const uint32_t index = kld_nth(plan, i);
		const struct kld_chunk *chunk = &plan->chunks[index];

		if (chunk->segment == segment &&
		    plan->input->sections[index].type != SHT_NOBITS &&
		    (!kld_skip_to(writer,
			 offset_in_slot(installer, segment, chunk->address)) ||
			!kld_stream_part(&installer->stream, index,
			    &writer->output)))
			return false;
	}
	for (unsigned i = 0; i < KLD_POOLS; i++) {
		const struct kld_pool *pool =
		    &installer->stream.load.linker.image.pools[i];

		if (pool->segment == segment && pool->room != 0 &&
		    (!kld_skip_to(writer,
			 offset_in_slot(installer, segment, pool->address)) ||
			!kld_write(writer, pool->bytes, pool->room)))
			return false;
	}
	return true;
}

static bool
write_slot_once(struct kld_installer *installer, bool is_dry)
{
	const struct kld_object *object = installer->stream.load.object;
	struct kld_record *record = &installer->record;
	struct kld_writer *writer = &installer->writer;

	kld_rewind(writer, is_dry);
	for (unsigned i = 0; i < KLD_SEGMENTS; i++)
		record->segments[i].used = object->mapping.used[i];
	if (!kld_write(writer, record, sizeof(*record)))
		return false;
	for (unsigned i = 0; i < KLD_SEGMENTS; i++) {
		if (!write_segment(installer, i))
			return false;
	}
	return kld_skip_to(writer, record->tables[KLD_SLOT_ARRAYS].offset) &&
	    kld_write(writer, object->arrays,
		object->array_count * sizeof(*object->arrays)) &&
	    kld_write_symbols(installer);
}

static bool
try_layout(struct kld_installer *installer)
{
	struct kld_load *load = &installer->stream.load;
	struct kld_image *image = &load->linker.image;

	kld_begin_image(load);
	if (!kld_place_slot(installer) || !kld_settle(image, &load->plan) ||
	    !buffer_pools(image, &load->reader.scratch))
		return false;
	kld_rebind_own(load->linker.bindings, &load->plan);
	return kld_keep_arrays(load->object, &load->plan) &&
	    write_slot_once(installer, true);
}

/* Islands would lie within the text, where no buffer stands for them. */
static bool
prove(struct kld_installer *installer)
{
	struct kld_load *load = &installer->stream.load;
	const struct kld_image *image = &load->linker.image;

	for (unsigned layouts = 0; layouts < MOST_LAYOUTS; layouts++) {
		if (!try_layout(installer))
			return false;
		if (!image->overflowed)
			return true;
		if (!KLD_CONFIG_RELAYOUT)
			return KLD_LEFT_OUT(image->context,
			    "more room for stubs");
		if (image->islands != NULL)
			break;
		if (!kld_widen_plan(image, &load->plan))
			return false;
		kld_release_slot(load->object->installed);
		kld_discard_image(load);
	}
	return KLD_FAIL(image->context, KLD_CAUSE_RANGE, NULL,
	    "its branches cannot reach the stubs after its text; "
	    "split the module");
}

/* A stub that only the second pass needs may have come too late. */
static bool
commit(struct kld_installer *installer)
{
	const struct kld_image *image = &installer->stream.load.linker.image;
	struct kld_object *object = installer->stream.load.object;
	const struct kld_installed *installed = object->installed;
	int error = installed->flash->erase(object->context.port->cookie,
	    &installed->slot);

	if (error != 0)
		return KLD_HOOK_FAILED(&object->context, error, KLD_CAUSE_FLASH,
		    NULL, "cannot erase the flash at 0x%lx (error %u)",
		    installed->slot.address, (unsigned)error);
	kld_close_pools(image);
	object->details->latest_entry = image->latest_entry;
	if (!write_slot_once(installer, false))
		return false;
	if (image->latest_entry != object->details->latest_entry)
		return KLD_MALFORMED(&object->context,
		    "the file changed while it was being installed");
	return kld_seal(&installer->writer, installer->record.size);
}

/* Turning code about goes by symbols, and needs all of the text at once. */
static bool
check_code_order(const struct kld_input *input, unsigned features KLD_UNUSED)
{
	return !(cpu_file_has_code_reversed(input->abi.flags) ||
		   cpu_needs_code_reversed(features)) ||
	    KLD_FAIL(input->context, KLD_CAUSE_WRONG_ABI, NULL,
		"code in another byte order than data cannot go in flash");
}

/* The slot is read back, as after a reset, so a write that failed is seen. */
static bool
install(struct kld_installer *installer, struct kld_flash *flash,
    const struct kld_request *request)
{
	struct kld_load *load = &installer->stream.load;
	struct kld_object *object = load->object;
	const unsigned features = kld_features(object->context.port);
	const struct kld_record *record;

	if (!KLD_CONFIG_FLASH)
		return KLD_LEFT_OUT(&object->context, "flash");
	return kld_begin_installed(object, flash) &&
	    kld_open_stream(&installer->stream, request) &&
	    kld_check_abi(&load->input, features) &&
	    check_code_order(&load->input, features) &&
	    kld_count_symbols(installer) &&
	    kld_open_writer(&installer->writer, object->installed,
		&load->reader.scratch) &&
	    prove(installer) && commit(installer) &&
	    (record = kld_check_record(&object->context, flash,
		 &object->installed->slot)) != NULL &&
	    kld_adopt(object, record);
}

KLD_PER_TARGET int
kld_install(const struct kld_port *port, struct kld_flash *flash,
    const struct kld_request *request, struct kld_object **result)
{
	struct kld_installer installer;
	struct kld_load *load = &installer.stream.load;
	bool installed;

	__builtin_memset(&installer, 0, sizeof(installer));
	if (!kld_begin_load(load, port, request))
		return KLD_ENOMEM;
	if ((installed = install(&installer, flash, request))) {
		kld_release(&load->object->context, &load->object->link_arena);
		*result = load->object;
	}
	return kld_end_load(load, installed);
}
