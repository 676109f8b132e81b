/* Slots that are wrong although their checksum is right, and damaged files. */
#include "../../sys/kobj/flash/record.h"
#include "slot_trial.h"

static struct kld_record *const record = (struct kld_record *)(void *)board.rom;

static void *
table(enum kld_slot_table which)
{
	return board.rom + record->tables[which].offset;
}

static void
install_sample(void)
{
	board_init(&board, target_named("arm"));
	begin_sample(&module, board.recorder.target, SHT_RELA, "near8");
	add_symbol(&module, "second", FUNCTION, add_text(&module, ".text", 4),
	    0);
	finish_file();
	power_off(must_install(0));
}

static void
seal(void)
{
	const size_t summed = record->size - sizeof(uint32_t);
	const uint32_t sum = kld_checksum(KLD_RECORD_MAGIC, record, summed);

	memcpy(board.rom + summed, &sum, sizeof(sum));
}

#define REFUSE(damage)                                       \
	(install_sample(), (damage), seal(),                 \
	    must_not_attach(0, KLD_ENOEXEC, "is malformed"), \
	    board_reset(&board))

TEST(parts)
{
	install_sample();
	seal();
	power_off(must_attach(0));

	REFUSE(record->segments[KLD_TEXT].used =
		   record->segments[KLD_TEXT].size + 1);
	REFUSE(record->segments[KLD_TEXT].offset = record->size + 1);
	REFUSE(record->segments[KLD_TEXT].size = record->size);
	REFUSE(record->segments[KLD_DATA].size = record->ram_size + 1);
	REFUSE((memset(record->segments, 0, sizeof(record->segments)),
	    record->ram_size = 0));
	REFUSE(record->tables[KLD_SLOT_DATA].count = record->ram_size + 1);
	for (unsigned i = 0; i < KLD_SLOT_TABLES; i++) {
		REFUSE(record->tables[i].offset++);
		REFUSE(record->tables[i].count = UINT32_MAX);
	}
}

TEST(pointers_and_links)
{
#define FIRST(type, which) ((type *)table(KLD_SLOT_##which))
	REFUSE(FIRST(struct kld_array, ARRAYS)->address = RAM_BASE + RAM_SIZE);
	REFUSE(FIRST(struct kld_export_entry, IMPORTS)->name = NULL);
	REFUSE(FIRST(struct kld_export_entry, EXPORTS)->name = NULL);
	REFUSE(FIRST(struct kld_export_entry, EXPORTS)->link =
		   KLD_EXPORT_LINK(1, 0));
	REFUSE(*FIRST(uint32_t,
		   BUCKETS) = record->tables[KLD_SLOT_EXPORTS].count + 1);
	REFUSE(
	    FIRST(char, NAMES)[record->tables[KLD_SLOT_NAMES].count - 1] = 'x');
	REFUSE(record->tables[KLD_SLOT_BUCKETS].count = 0);
	REFUSE(record->tables[KLD_SLOT_SIZES].count--);
	REFUSE(record->tables[KLD_SLOT_IMPORTS].count =
		   record->tables[KLD_SLOT_NAMES].count = 0);
}

TEST(no_room_for_a_record)
{
	install_sample();
	must_not_attach(1, KLD_ENOEXEC, "no module is installed");
	board_reset(&board);
	must_not_attach(FLASH_SIZE - 8, KLD_ENOEXEC, "no module is installed");
	board_reset(&board);
}

/* What is installed attaches again, and what is refused leaves flash alone. */
static bool
install_damaged(void)
{
	struct kld_object *object;
	size_t slot, ram;

	if (board_install(&board, &file, 0, &object) != 0) {
		SAID("module: ");
		CHECK_SAME(board.calls[ERASE], 0);
		board_reset(&board);
		return false;
	}
	slot = kld_slot(object).address - FLASH_BASE;
	ram = ((const struct kld_record *)(void *)(board.rom + slot))
		  ->ram_address -
	    RAM_BASE;
	power_off(object);
	board.next_ram = ram;
	power_off(must_attach(slot));
	return true;
}

static void
damage_each_byte(const char *target)
{
	static const unsigned char flips[] = { 0x01, 0x10, 0xff };
	unsigned refusals = 0;

	start(target_named(target), "near8");
	for (size_t i = 0; i < file.size * COUNT_OF(flips); i++) {
		unsigned char *byte = (unsigned char *)file.bytes +
		    i / COUNT_OF(flips);

		*byte ^= flips[i % COUNT_OF(flips)];
		refusals += !install_damaged();
		*byte ^= flips[i % COUNT_OF(flips)];
	}
	ATF_CHECK(refusals != 0);
	ATF_CHECK(install_damaged());
}

TEST(any_damaged_byte_of_a_file)
{
	damage_each_byte("arm");
	damage_each_byte("riscv32");
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, parts);
	ATF_TP_ADD_TC(tp, pointers_and_links);
	ATF_TP_ADD_TC(tp, no_room_for_a_record);
	ATF_TP_ADD_TC(tp, any_damaged_byte_of_a_file);
	return atf_no_error();
}
