/* Judging a slot. Afterwards nothing in its record leads outside the module. */
#include "record.h"

/* Any change to one byte changes the result. */
uint32_t
kld_checksum(uint32_t sum, const void *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++)
		sum = kld_stir(sum ^ ((const unsigned char *)bytes)[i]);
	return sum;
}

static bool
lies_within(kld_addr_t offset, size_t size, size_t room)
{
	return offset <= room && size <= room - offset;
}

static bool
is_whole(const struct kld_record *record, size_t room)
{
	const size_t summed = record->size - sizeof(uint32_t);

	return record->size > sizeof(*record) && record->size <= room &&
	    kld_checksum(KLD_RECORD_MAGIC, record, summed) ==
	    KLD_LOAD(32, (const char *)record + summed, KLD_HOST_BIG_ENDIAN);
}

static bool
has_sound_parts(const struct kld_record *record)
{
	for (unsigned i = 0; i < KLD_SEGMENTS; i++) {
		const struct kld_record_segment *segment = &record->segments[i];

		if (segment->used > segment->size ||
		    !lies_within(segment->offset, segment->size,
			kld_is_writable(i) ? record->ram_size : record->size))
			return false;
	}
	for (unsigned i = 0; i < KLD_SLOT_TABLES; i++) {
		const struct kld_record_table *table = &record->tables[i];
		size_t size;

		if (table->offset % sizeof(kld_addr_t) != 0 ||
		    __builtin_mul_overflow(table->count, kld_slot_entry_size(i),
			&size) ||
		    !lies_within(table->offset, size, record->size))
			return false;
	}
	return record->ram_size != 0 &&
	    lies_within(record->segments[KLD_DATA].offset,
		record->tables[KLD_SLOT_DATA].count, record->ram_size);
}

static bool
has_sound_arrays(const struct kld_record *record)
{
	const struct kld_array *array = kld_slot_table(record, KLD_SLOT_ARRAYS);

	for (uint32_t left = record->tables[KLD_SLOT_ARRAYS].count; left > 0;
	     left--, array++) {
		if (!lies_within(array->address - record->ram_address,
			array->size, record->ram_size) &&
		    !lies_within(array->address - record->slot_address,
			array->size, record->size))
			return false;
	}
	return true;
}

static bool
has_sound_names(const struct kld_record *record, enum kld_slot_table table)
{
	const struct kld_export_entry *entries = kld_slot_table(record, table);
	const char *names = kld_slot_table(record, KLD_SLOT_NAMES);
	const uint32_t size = record->tables[KLD_SLOT_NAMES].count;

	for (uint32_t i = 0; i < record->tables[table].count; i++) {
		if ((uintptr_t)entries[i].name - (uintptr_t)names >= size)
			return false;
	}
	return size != 0 && names[size - 1] == '\0';
}

/* Each entry leads to an earlier one, so every search ends. */
static bool
has_sound_exports(const struct kld_record *record)
{
	const struct kld_export_entry *entries = kld_slot_table(record,
	    KLD_SLOT_EXPORTS);
	const uint32_t *buckets = kld_slot_table(record, KLD_SLOT_BUCKETS);
	const uint32_t count = record->tables[KLD_SLOT_EXPORTS].count;

	for (uint32_t i = 0; i < count; i++) {
		if (entries[i].link >> KLD_EXPORT_FLAG_BITS > i)
			return false;
	}
	for (uint32_t i = 0; i < record->tables[KLD_SLOT_BUCKETS].count; i++) {
		if (buckets[i] > count)
			return false;
	}
	return record->tables[KLD_SLOT_BUCKETS].count != 0 &&
	    record->tables[KLD_SLOT_SIZES].count == count;
}

const struct kld_record *
kld_check_record(struct kld_context *context, const struct kld_flash *flash,
    const struct kld_memory *slot)
{
	const struct kld_record *record = (const void *)slot->bytes;

	if ((uintptr_t)record % sizeof(kld_addr_t) != 0 ||
	    slot->size < sizeof(*record) || record->magic != KLD_RECORD_MAGIC)
		(void)KLD_FAIL(context, KLD_CAUSE_NOT_INSTALLED, NULL,
		    "no module is installed at 0x%lx", slot->address);
	else if (!is_whole(record, slot->size))
		(void)KLD_FAIL(context, KLD_CAUSE_HALF_WRITTEN, NULL,
		    "the module at 0x%lx is half written or damaged; "
		    "install it again",
		    slot->address);
	else if (record->slot_address != slot->address ||
	    record->firmware !=
		kld_checksum(KLD_RECORD_MAGIC, flash->firmware_id,
		    flash->firmware_id_size))
		(void)KLD_FAIL(context, KLD_CAUSE_STALE, NULL,
		    "the module at 0x%lx was installed by other firmware, or at "
		    "another address; install it again",
		    slot->address);
	else if (!has_sound_parts(record) || !has_sound_arrays(record) ||
	    !has_sound_names(record, KLD_SLOT_IMPORTS) ||
	    !has_sound_names(record, KLD_SLOT_EXPORTS) ||
	    !has_sound_exports(record))
		(void)KLD_MALFORMED(context,
		    "the record of the module at 0x%lx is malformed",
		    slot->address);
	else
		return record;
	return NULL;
}
