/* Power cuts, worn flash, failing hooks and refusals, on a simulated board. */
#include "slot_trial.h"

/* The slot first holds an older module, whose erasing is cut short too. */
TEST(power_cut_at_every_byte)
{
	static unsigned char older[FLASH_SIZE], newer[FLASH_SIZE];
	struct kld_object *object;
	size_t size;

	start(target_named("arm"), "near8");
	power_off(must_install(0));
	memcpy(older, board.rom, sizeof(older));
	start(target_named("arm"), "near4");
	size = kld_slot(object = must_install(0)).size;
	power_off(object);
	memcpy(newer, board.rom, sizeof(newer));
	for (size_t power = 0; power < 2 * size; power++) {
		memcpy(board.rom, older, size);
		board.power = power;
		ATF_REQUIRE_EQ(board_install(&board, &file, 0, &object),
		    HOOK_ERROR);
		board_reset(&board);
		if (memcmp(board.rom, older, size) == 0 ||
		    memcmp(board.rom, newer, size) == 0)
			kld_unload(must_attach(0));
		else
			must_not_attach(0, KLD_ENOEXEC,
			    memcmp(board.rom, newer, 4) ? "no module" :
							  "half written");
		board_reset(&board);
	}
}

TEST(every_damaged_bit_is_seen)
{
	struct kld_object *object;
	size_t size;

	start(target_named("arm"), "near8");
	size = kld_slot(object = must_install(0)).size;
	power_off(object);
	for (size_t bit = 0; bit < 8 * size; bit++) {
		board.rom[bit / 8] ^= (unsigned char)(1U << bit % 8);
		must_not_attach(0, KLD_ENOEXEC,
		    bit < 32 ? "no module" : "damaged");
		board.rom[bit / 8] ^= (unsigned char)(1U << bit % 8);
		recorder_clear(&board.recorder);
	}
}

static int
erase_nothing(void *cookie, const struct kld_memory *slot)
{
	(void)cookie;
	slot->bytes[8] = 0;
	board.written = 0;
	return 0;
}

TEST(worn_flash_is_seen)
{
	struct kld_object *object;

	start(target_named("arm"), "near8");
	board.flash.erase = erase_nothing;
	ATF_REQUIRE_EQ(board_install(&board, &file, 0, &object), KLD_ENOEXEC);
	SAID("half written or damaged");
	board_reset(&board);
}

/* The hooks of the board are numbered after the recorder's. */
#define BOARD_HOOK(hook) (HOOKS + (unsigned)(hook))

/* Returns whether the hook was called so often. Nothing may be left behind. */
static bool
fail_call(bool attaches, unsigned hook, unsigned call)
{
	struct recorder *host = &board.recorder;
	struct kld_object *provider = install_provider("provided", 4), *object;
	unsigned *calls = hook < HOOKS ? &host->calls[hook] :
					 &board.calls[hook - HOOKS];
	const size_t ram = board.next_ram;
	const unsigned last = *calls + call;
	int error;

	if (attaches) {
		size_t start = kld_slot(object = must_install(0)).address;

		kld_unload(object);
		board.next_slot = start - FLASH_BASE;
		board.next_ram = ram;
		*calls = last - call;
	}
	host->failing = hook < HOOKS ? hook : HOOKS;
	board.failing = hook < HOOKS ? FLASH_HOOKS : hook - HOOKS;
	host->fail_at = board.fail_at = last;
	error = attaches ? board_attach(&board, board.next_slot, &object) :
			   board_install(&board, &file, 0, &object);
	if (*calls < last) {
		ATF_REQUIRE_EQ(error, 0);
		kld_unload(object);
	} else {
		ATF_REQUIRE_EQ(error, hook == ALLOC ? KLD_ENOMEM : HOOK_ERROR);
		SAID("module: ");
	}
	power_off(provider);
	return error != 0;
}

TEST(each_hook_fails)
{
	const unsigned attach_calls = 1U << ALLOC | 1U << HOLD |
	    1U << BOARD_HOOK(MAP_RAM) | 1U << BOARD_HOOK(SEAL_OFF);

	start(target_named("arm"), "provided");
	for (unsigned hook = 0; hook < BOARD_HOOK(FLASH_HOOKS); hook++) {
		for (unsigned attaches = 0; attaches < 2; attaches++) {
			unsigned call = 1;

			while (fail_call(attaches, hook, call))
				call++;
			CHECK_SAME(call > 1,
			    attaches ? attach_calls >> hook & 1 :
				       hook != MAP && hook != PROTECT);
		}
	}
}

TEST(refusals_leave_the_flash_alone)
{
	struct kld_object *object, *rival;

	start(target_named("arm"), "missing");
	ATF_REQUIRE_EQ(board_install(&board, &file, 0, &object), KLD_ENOEXEC);
	SAID("undefined symbol missing");
	ATF_REQUIRE_EQ(board_install(&board, &file, KLD_LAZY, &object),
	    KLD_EINVAL);
	CHECK_SAME(board.calls[ERASE], 0);

	start(target_named("arm"), "near8");
	rival = install_provider("entry", 4);
	ATF_REQUIRE_EQ(board_install(&board, &file, 0, &object), KLD_ENOEXEC);
	SAID("duplicate symbol entry");
	CHECK_SAME(board.calls[ERASE], 1);
	kld_unload(must_install(KLD_PRIVATE));
	power_off(rival);

	board.flash.firmware_id_size = 0;
	ATF_REQUIRE_EQ(board_install(&board, &file, 0, &object), KLD_EINVAL);
	SAID("firmware's ID");

	board_init(&board, target_named("arm"));
	begin_sample(&module, board.recorder.target, SHT_REL, "near8");
	finish_object(&module);
	ATF_REQUIRE_EQ(board_install(&board,
			   &(struct file){ "plain", (void *)module.file.bytes,
			       module.file.size },
			   0, &object),
	    KLD_ENOEXEC);
	SAID("kobj pack --prelink");
	discard_object(&module);
	board_reset(&board);
}

static void
must_not_install(int error, const char *message)
{
	struct kld_object *object;

	ATF_REQUIRE_EQ(board_install(&board, &file, 0, &object), error);
	SAID(message);
	CHECK_SAME(board.calls[ERASE], 0);
	board_reset(&board);
}

static int
place_askew(void *cookie __attribute__((unused)), struct kld_memory *slot,
    size_t align __attribute__((unused)))
{
	*slot = (struct kld_memory){ FLASH_BASE + 1, board.rom + 1,
		slot->size };
	return 0;
}

static int
map_askew(void *cookie __attribute__((unused)), struct kld_memory *memory,
    enum kld_segment segment, size_t align __attribute__((unused)))
{
	CHECK_SAME(segment, KLD_DATA);
	*memory = (struct kld_memory){ RAM_BASE + 1, board.ram + 1,
		memory->size };
	board.mappings++;
	return 0;
}

TEST(what_the_port_gets_wrong)
{
	start(target_named("arm"), "near8");
	board.flash.place = place_askew;
	board.flash.release = NULL;
	must_not_install(KLD_EINVAL, "flash that is not aligned");

	start(target_named("arm"), "near8");
	board.recorder.port.map_segment = map_askew;
	must_not_install(KLD_EINVAL, "not page-aligned");
}

TEST(past_the_limits)
{
	char name[300];

	start(target_named("arm"), "near8");
	board.recorder.port.limits.memory_size = 512;
	must_not_install(KLD_EFBIG, "its size in memory");

	board_init(&board, target_named("arm"));
	board.recorder.port.limits.name_length = sizeof(name) - 2;
	memset(name, 'a', sizeof(name) - 1);
	name[sizeof(name) - 1] = '\0';
	begin_object(&module, board.recorder.target, SHT_RELA);
	add_symbol(&module, name, FUNCTION, add_text(&module, ".text", 4), 0);
	finish_file();
	must_not_install(KLD_EFBIG, "the length of a name");
	board.recorder.port.limits.name_length++;
	power_off(must_install(0));

	start(target_named("armeb"), "near8");
	board.recorder.port.features |= KLD_ARM_BE8;
	must_not_install(KLD_ENOEXEC, "another byte order");
}

TEST(name_is_taken_before_attaching)
{
	struct kld_definition rival = { .address = 0x1000 };

	start(target_named("arm"), "near8");
	power_off(must_install(0));
	kld_define(&board.recorder.symbols, &rival, "entry");
	must_not_attach(0, KLD_ENOEXEC, "duplicate symbol entry");
	board.next_ram = 0;
	rival.flags = KLD_WEAK;
	kld_unload(must_attach(0));
	kld_table_remove(&board.recorder.symbols, &rival.node);
	board_reset(&board);
}

TEST(each_hook_fails_in_a_peek)
{
	static const enum hook hooks[] = { ALLOC, READ };
	struct recorder *host = &board.recorder;
	char byte;
	struct kld_peek peek = { "link_set", 0, &byte, 1, 0 };

	start(target_named("arm"), "near8");
	for (size_t i = 0; i < COUNT_OF(hooks); i++) {
		const struct kld_request peeking = request_for(host, file.bytes,
		    file.size, true);
		unsigned call = 0;
		int error;

		do {
			board_reset(&board);
			host->failing = hooks[i];
			host->fail_at = ++call;
			error = host->target->peek(&host->port, &peeking,
			    &peek);
			CHECK_SAME(error != 0, host->calls[hooks[i]] >= call);
		} while (error != 0);
		ATF_CHECK(call > 1 && peek.available != 0);
	}
}

#define LATE_OFFSET 0x0fecU

static unsigned char *late_step;
static unsigned hooks_until_change;

static void
move_the_relocation(struct recorder *unused __attribute__((unused)))
{
	if (hooks_until_change != 0 && --hooks_until_change == 0)
		put_number(false, late_step, 2, 0);
}

/* An entry that is not yet due is read again, after the window has moved on. */
TEST(relocation_moves_back)
{
	unsigned refusals = 0;

	board_init(&board, target_named("arm"));
	begin_object(&module, board.recorder.target, SHT_RELA);
	add_pointer(&module, add_text(&module, ".text", 4096), LATE_OFFSET,
	    add_symbol(&module, "near", GLOBAL, SHN_UNDEF, 0));
	finish_file();
	for (late_step = (unsigned char *)file.bytes;
	     get_number(false, late_step, 2) != LATE_OFFSET; late_step++)
		continue;
	for (unsigned hooks = 1; hooks_until_change == 0; hooks++) {
		struct kld_object *object;

		board_init(&board, board.recorder.target);
		put_number(false, late_step, 2, LATE_OFFSET);
		hooks_until_change = hooks;
		board.recorder.meddle = move_the_relocation;
		if (board_install(&board, &file, 0, &object) == 0)
			kld_unload(object);
		else
			refusals += strstr(board.recorder.messages,
					"out of order") != NULL;
		board_reset(&board);
	}
	ATF_CHECK(refusals != 0);
}

/* The text's size moves each table across the end of the writer's buffer. */
TEST(write_fails_in_each_table)
{
	for (size_t size = 4; size <= 128; size += 4) {
		struct kld_object *object;
		unsigned call = 0;
		int error;

		board_init(&board, target_named("arm"));
		begin_sample(&module, board.recorder.target, SHT_RELA, "far");
		add_text(&module, ".text", size);
		finish_file();
		board.recorder.port.page_size = 4;
		board.failing = WRITE;
		do {
			board_reset(&board);
			board.fail_at = ++call;
			error = board_install(&board, &file, 0, &object);
			CHECK_SAME((unsigned)error,
			    board.calls[WRITE] == call ? HOOK_ERROR : 0);
		} while (error != 0);
		power_off(object);
	}
}

TEST(wrong_requests)
{
	struct kld_request ordered;
	struct kld_object *object;

	start(target_named("arm"), "near8");
	ordered = request_for(&board.recorder, file.bytes, file.size, false);
	ordered.order = kld_order_by_text;
	ordered.order_arg = &sample_order;
	ATF_REQUIRE_EQ(board.recorder.target->install(&board.recorder.port,
			   &board.flash, &ordered, &object),
	    KLD_EINVAL);
	SAID("its order is fixed");

	board.flash.write_size = 12;
	must_not_install(KLD_EINVAL, "not a power of two");
}

/* A weak reference that found nothing is in flash as a null pointer. */
TEST(absent_name_has_appeared)
{
	struct kld_definition arrival = { .address = 0 };

	board_init(&board, target_named("arm"));
	begin_object(&module, board.recorder.target, SHT_RELA);
	add_pointer(&module, add_text(&module, ".text", 4), 0,
	    add_import("optional", WEAK));
	finish_file();
	power_off(must_install(0));
	kld_define(&board.recorder.symbols, &arrival, "optional");
	must_not_attach(0, KLD_ENOEXEC, "optional is not where it was");
	kld_table_remove(&board.recorder.symbols, &arrival.node);
	board_reset(&board);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, power_cut_at_every_byte);
	ATF_TP_ADD_TC(tp, every_damaged_bit_is_seen);
	ATF_TP_ADD_TC(tp, worn_flash_is_seen);
	ATF_TP_ADD_TC(tp, each_hook_fails);
	ATF_TP_ADD_TC(tp, refusals_leave_the_flash_alone);
	ATF_TP_ADD_TC(tp, what_the_port_gets_wrong);
	ATF_TP_ADD_TC(tp, past_the_limits);
	ATF_TP_ADD_TC(tp, name_is_taken_before_attaching);
	ATF_TP_ADD_TC(tp, each_hook_fails_in_a_peek);
	ATF_TP_ADD_TC(tp, relocation_moves_back);
	ATF_TP_ADD_TC(tp, write_fails_in_each_table);
	ATF_TP_ADD_TC(tp, wrong_requests);
	ATF_TP_ADD_TC(tp, absent_name_has_appeared);
	return atf_no_error();
}
