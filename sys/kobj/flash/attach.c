/*
 * From a slot to an object that can run: after a reset, or once it is written.
 */
#include "../symbol/scope.h"
#include "record.h"

bool
kld_begin_installed(struct kld_object *object, struct kld_flash *flash)
{
	struct kld_context *context = &object->context;

	if (flash->firmware_id_size == 0 || (context->flags & KLD_LAZY))
		return KLD_FAIL(context, KLD_CAUSE_REQUEST, NULL, "%s",
		    context->flags & KLD_LAZY ?
			"a module in flash cannot bind lazily" :
			"a module in flash needs the firmware's ID");
	context->flags = (context->flags | KLD_BIND_NOW) & ~KLD_SPLIT_INIT;
	if (context->port->scope != &flash->scope)
		context->flags |= KLD_PRIVATE;
	object->installed = kld_alloc_zeros(context, &object->arena, 1,
	    sizeof(*object->installed));
	if (object->installed == NULL)
		return false;
	object->installed->object = object;
	object->installed->flash = flash;
	return true;
}

/* This is the mapping's one piece, so kld_unmap() leaves the flash alone. */
bool
kld_map_variables(struct kld_object *object, size_t size, kld_addr_t low,
    kld_addr_t high)
{
	const struct kld_port *port = object->context.port;
	struct kld_memory memory = { low, NULL, size };
	int error = port->map_segment != NULL ?
	    port->map_segment(port->cookie, &memory, KLD_DATA,
		port->page_size) :
	    port->map(port->cookie, &memory, low, high);

	if (error != 0)
		return KLD_HOOK_FAILED(&object->context, error, KLD_CAUSE_MAP,
		    NULL, "no memory for its variables, which need %u bytes",
		    (unsigned)size);
	object->mapping.piece = memory;
	return (memory.address & (port->page_size - 1)) == 0 ||
	    KLD_FAIL(&object->context, KLD_CAUSE_REQUEST, NULL,
		"the port gave memory that is not page-aligned");
}

void
kld_locate_segments(struct kld_object *object, const struct kld_record *record,
    const struct kld_memory *slot)
{
	struct kld_mapping *mapping = &object->mapping;

	for (unsigned i = 0; i < KLD_SEGMENTS; i++) {
		const struct kld_record_segment *segment = &record->segments[i];
		const struct kld_memory *home = kld_is_writable(i) ?
		    &mapping->piece :
		    slot;

		mapping->pages[i] =
		    (struct kld_memory){ home->address + segment->offset,
			    home->bytes + segment->offset, segment->size };
		mapping->used[i] = segment->used;
	}
}

bool
kld_adopt(struct kld_object *object, const struct kld_record *record)
{
	struct kld_installed *installed = object->installed;

	__builtin_memset(object->mapping.piece.bytes, 0, record->ram_size);
	__builtin_memcpy(object->mapping.pages[KLD_DATA].bytes,
	    kld_slot_table(record, KLD_SLOT_DATA),
	    record->tables[KLD_SLOT_DATA].count);
	object->arrays = (void *)(uintptr_t)kld_slot_table(record,
	    KLD_SLOT_ARRAYS);
	object->array_count = record->tables[KLD_SLOT_ARRAYS].count;
	object->export_room = 0;
	object->elf_flags = record->elf_flags;
	object->mode_bit = (unsigned char)record->mode_bit;
	installed->exports = (struct kld_exports){ { kld_find_export },
		kld_slot_table(record, KLD_SLOT_EXPORTS),
		kld_slot_table(record, KLD_SLOT_BUCKETS),
		record->tables[KLD_SLOT_BUCKETS].count - 1 };
	installed->sizes = kld_slot_table(record, KLD_SLOT_SIZES);
	installed->export_count = record->tables[KLD_SLOT_EXPORTS].count;
	installed->export_flags = record->export_flags & KLD_BY_STUB;
	if (!kld_protect(object))
		return false;
	kld_publish_installed(installed);
	return true;
}

static bool
map_again(struct kld_object *object, const struct kld_record *record)
{
	return kld_map_variables(object, record->ram_size, record->ram_address,
		   record->ram_address + record->ram_size - 1) &&
	    (object->mapping.piece.address == record->ram_address ||
		KLD_HOOK_FAILED(&object->context, KLD_ENOMEM, KLD_CAUSE_STALE,
		    NULL,
		    "its variables need the %u bytes at 0x%lx again, "
		    "and the port gave others",
		    record->ram_size, record->ram_address));
}

/*
 * The name must still lead to the same address or, if it was absent, to none.
 */
static bool
bind_again(struct kld_context *context, const struct kld_export_entry *import)
{
	struct kld_definition first;
	const struct kld_definition *theirs = &first;
	bool found = kld_find_symbol(context->port, import->name, &first);

	if (!found && (import->link & KLD_ABSENT))
		return true;
	while (found && theirs != NULL && theirs->address != import->address)
		theirs = theirs->shadowed;
	if (!found || theirs == NULL || (import->link & KLD_ABSENT))
		return KLD_FAIL(context, KLD_CAUSE_STALE, import->name,
		    "%s is not where it was when the module was installed; "
		    "attach the modules in the same order, or install it again",
		    import->name);
	return theirs->object == NULL ||
	    kld_hold(context, import->name, theirs, (unsigned)import->link);
}

static bool
check_symbols(struct kld_object *object, const struct kld_record *record)
{
	const struct kld_export_entry *imports = kld_slot_table(record,
	    KLD_SLOT_IMPORTS);
	const struct kld_export_entry *exports = kld_slot_table(record,
	    KLD_SLOT_EXPORTS);

	for (uint32_t i = 0; i < record->tables[KLD_SLOT_IMPORTS].count; i++) {
		if (!bind_again(&object->context, &imports[i]))
			return false;
	}
	for (uint32_t i = 0; i < record->tables[KLD_SLOT_EXPORTS].count; i++) {
		if (!kld_check_export(object->installed, exports[i].name,
			exports[i].address, (unsigned)exports[i].link))
			return false;
	}
	return true;
}

static bool
attach(struct kld_object *object, struct kld_flash *flash,
    const struct kld_memory *slot)
{
	const struct kld_record *record;

	if (!KLD_CONFIG_FLASH)
		return KLD_LEFT_OUT(&object->context, "flash");
	if (!kld_begin_installed(object, flash) ||
	    !(record = kld_check_record(&object->context, flash, slot)) ||
	    !check_symbols(object, record) || !map_again(object, record))
		return false;
	kld_locate_segments(object, record, slot);
	if (!kld_adopt(object, record))
		return false;
	object->installed->slot = (struct kld_memory){ slot->address,
		slot->bytes, record->size };
	return true;
}

int
kld_attach(const struct kld_port *port, struct kld_flash *flash,
    const struct kld_request *request, const struct kld_memory *slot,
    struct kld_object **result)
{
	struct kld_object *object = kld_create(port, request);
	int error;

	if (object == NULL)
		return KLD_ENOMEM;
	if (attach(object, flash, slot)) {
		*result = object;
		return 0;
	}
	error = object->context.error;
	kld_unload(object);
	return error;
}
