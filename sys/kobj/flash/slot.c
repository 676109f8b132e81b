/* Where everything lies in the slot and in the RAM, and getting the two. */
#include "install.h"

/* The slot or the RAM, as far as it has been laid out. */
struct area {
	size_t size, align_mask;
};

/* An area that is once past the ceiling stays so, and no sum can wrap. */
static uint32_t
extend(struct area *area, size_t size, size_t align_mask)
{
	size_t start = (area->size + align_mask) & ~align_mask;

	area->align_mask |= align_mask;
	area->size = (start | size | align_mask) < KLD_CEILING ?
	    start + size :
	    KLD_CEILING + 1;
	return (uint32_t)start;
}

static void
lay_out_segments(struct kld_record *record, const struct kld_plan *plan,
    struct area *slot, struct area *ram)
{
	const size_t page_mask = plan->input->context->port->page_size - 1;

	for (unsigned i = 0; i < KLD_SEGMENTS; i++) {
		struct kld_record_segment *segment = &record->segments[i];

		segment->size =
		    (uint32_t)((kld_segment_size(plan, i) + page_mask) &
			~page_mask);
		segment->offset = extend(kld_is_writable(i) ? ram : slot,
		    segment->size, plan->needs[i].align_mask | page_mask);
	}
}

/* The variables need no first values after the last that the file has. */
static uint32_t
count_first_values(const struct kld_record *record, const struct kld_plan *plan)
{
	uint32_t count = 0;

	for (uint32_t i = 0; i < plan->loaded_count; i++) {
		const uint32_t index = kld_nth(plan, i);
		const struct kld_chunk *chunk = &plan->chunks[index];
		const uint32_t end = record->segments[chunk->segment].offset +
		    (uint32_t)chunk->address + chunk->size;

		if (kld_is_writable(chunk->segment) && end > count &&
		    plan->input->sections[index].type != SHT_NOBITS)
			count = end;
	}
	return count;
}

static void
lay_out_tables(struct kld_record *record, struct area *slot)
{
	for (unsigned i = 0; i < KLD_SLOT_TABLES; i++) {
		size_t size;

		if (__builtin_mul_overflow(record->tables[i].count,
			kld_slot_entry_size(i), &size))
			size = KLD_CEILING;
		record->tables[i].offset = extend(slot, size,
		    sizeof(kld_addr_t) - 1);
	}
}

/* The slot is recorded even if it is misaligned, so that it is released. */
static bool
get_slot(struct kld_installed *installed, const struct area *area)
{
	struct kld_context *context = &installed->object->context;
	struct kld_memory slot = { .size = area->size };
	int error = installed->flash->place(context->port->cookie, &slot,
	    area->align_mask + 1);

	if (error != 0)
		return KLD_HOOK_FAILED(context, error, KLD_CAUSE_FLASH, NULL,
		    "no flash for the module, which needs %u bytes",
		    (unsigned)area->size);
	installed->slot = (struct kld_memory){ slot.address, slot.bytes,
		area->size };
	return (slot.address & area->align_mask) == 0 ||
	    KLD_FAIL(context, KLD_CAUSE_REQUEST, NULL,
		"the port gave flash that is not aligned as it was asked");
}

/* An alignment above a page is met by starting further into the RAM. */
static bool
get_ram(struct kld_object *object, struct kld_record *record,
    const struct area *area)
{
	const size_t page_size = object->context.port->page_size;
	const size_t slack = area->align_mask & ~(page_size - 1);

	record->ram_size =
	    (uint32_t)((area->size ? area->size : page_size) + slack);
	if (!kld_map_variables(object, record->ram_size, 0, ~(kld_word_t)0))
		return false;
	record->ram_address = object->mapping.piece.address;
	for (unsigned i = KLD_DATA; i < KLD_SEGMENTS; i++)
		record->segments[i].offset += (uint32_t)(-record->ram_address &
		    area->align_mask);
	return true;
}

KLD_STAGE bool
kld_place_slot(struct kld_installer *installer)
{
	const struct kld_plan *plan = &installer->stream.load.plan;
	struct kld_object *object = installer->stream.load.object;
	struct kld_installed *installed = object->installed;
	const struct kld_flash *flash = installed->flash;
	struct kld_record *record = &installer->record;
	const size_t limit = KLD_LIMIT(&object->context, memory_size,
	    MEMORY_SIZE);
	struct area slot = { sizeof(*record), 0 }, ram = { 0, 0 };

	lay_out_segments(record, plan, &slot, &ram);
	record->tables[KLD_SLOT_DATA].count = count_first_values(record, plan);
	record->tables[KLD_SLOT_ARRAYS].count = plan->array_count;
	lay_out_tables(record, &slot);
	extend(&slot, sizeof(uint32_t), 0);
	record->size = extend(&slot, 0, kld_write_size(flash) - 1);
	if (slot.size > limit || ram.size > limit || ram.align_mask > limit)
		return KLD_PAST_LIMIT(&object->context, "its size in memory",
		    limit);
	if (!get_slot(installed, &slot) || !get_ram(object, record, &ram))
		return false;
	record->magic = KLD_RECORD_MAGIC;
	record->firmware = kld_checksum(KLD_RECORD_MAGIC, flash->firmware_id,
	    flash->firmware_id_size);
	record->elf_flags = object->elf_flags;
	record->mode_bit = CPU_MODE_BIT;
	/* An entry has no room for this flag, and a stub does no harm. */
	record->export_flags = CPU_HAS_ENTRY_STUBS ? KLD_BY_STUB : 0;
	record->slot_address = installed->slot.address;
	kld_locate_segments(object, record, &installed->slot);
	return true;
}
