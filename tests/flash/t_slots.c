/* Installing in flash and attaching, for each target, on a simulated board. */
#include "../loader/trial.h"
#include "board.h"

static struct board board;
static struct file file;

#define SAID(text)                                                   \
	ATF_REQUIRE_MSG(strstr(board.recorder.messages, text), "%s", \
	    board.recorder.messages)

static void
finish_file(void)
{
	free(file.bytes);
	file = prelinked(&module);
}

static void
start(const struct target *target, const char *import)
{
	board_init(&board, target);
	begin_sample(&module, target, SHT_RELA, import);
	finish_file();
}

static struct kld_object *
must_install(unsigned flags)
{
	struct kld_object *object;

	ATF_REQUIRE_MSG(board_install(&board, &file, flags, &object) == 0,
	    "%s: %s", board.recorder.target->name, board.recorder.messages);
	return object;
}

static struct kld_object *
must_attach(size_t offset)
{
	struct kld_object *object;

	ATF_REQUIRE_MSG(board_attach(&board, offset, &object) == 0, "%s",
	    board.recorder.messages);
	return object;
}

static void
must_not_attach(size_t offset, int error, const char *message)
{
	struct kld_object *object;

	ATF_REQUIRE_EQ(board_attach(&board, offset, &object), error);
	SAID(message);
}

static void
power_off(struct kld_object *object)
{
	kld_unload(object);
	board_reset(&board);
}

static const struct kld_object *model;

static int
map_as_model(void *cookie, struct kld_memory *memory, enum kld_segment segment,
    size_t align)
{
	(void)cookie;
	(void)align;
	memory->address = kld_segment(model, segment).address;
	memory->bytes = ecalloc(memory->size, 1);
	return 0;
}

static void
unmap_copy(void *cookie, const struct kld_memory *memory)
{
	(void)cookie;
	free(memory->bytes);
}

/* kld_load() makes the image in RAM, for the same addresses. */
static void
check_as_loaded(const struct kld_object *object)
{
	const struct target *target = board.recorder.target;
	struct kld_port port = board.recorder.port;
	const struct kld_request plain = { "copy",
		{ .memory = file.bytes, .size = file.size },
		.flags = KLD_PRIVATE | KLD_BIND_NOW };
	struct kld_object *copy;

	model = object;
	port.map_segment = map_as_model;
	port.unmap = unmap_copy;
	port.protect = NULL;
	ATF_REQUIRE_EQ(target->load(&port, &plain, &copy), 0);
	ATF_REQUIRE_EQ(target->affix(copy), 0);
	for (enum kld_segment i = 0; i < KLD_SEGMENTS; i++) {
		const struct kld_memory ours = kld_segment(object, i);

		CHECK_SAME(ours.size, kld_segment(copy, i).size);
		ATF_REQUIRE(ours.size == 0 ||
		    memcmp(ours.bytes, kld_segment(copy, i).bytes, ours.size) ==
			0);
	}
	for (unsigned i = 0; i < kld_symbol_count(copy); i++) {
		struct kld_symbol_info symbol;
		const struct kld_definition *ours, *theirs;

		kld_symbol(copy, i, &symbol);
		ours = kld_lookup_in(object, symbol.name);
		theirs = kld_lookup_in(copy, symbol.name);
		CHECK_SAME(ours ? ours->address : 0,
		    theirs ? theirs->address : 0);
		CHECK_SAME(ours ? ours->flags : 0,
		    theirs ? theirs->flags & (KLD_FUNCTION | KLD_WEAK) : 0);
	}
	kld_unload(copy);
}

TEST(same_image_as_in_ram)
{
	EACH_TARGET (target) {
		for (size_t unit = 4; unit <= 256; unit *= 8) {
			struct kld_object *object;

			start(target, "near8");
			board.flash.write_size = unit;
			object = must_install(0);
			CHECK_SAME(board.written, board.next_slot);
			check_as_loaded(object);
			power_off(object);
			check_as_loaded(object = must_attach(0));
			power_off(object);
		}
	}
}

/* Calls and pointers at gaps of all sizes, so some cross each window's edge. */
static void
make_large(const struct target *target, unsigned functions)
{
	unsigned text, rodata, far, variable;
	size_t offset = 0;

	begin_object(&module, target, SHT_RELA);
	text = add_text(&module, ".text", 52 * (size_t)functions);
	rodata = add_section(&module, ".rodata", SHT_PROGBITS, RODATA,
	    16 * (size_t)functions);
	far = add_symbol(&module, "far", GLOBAL, SHN_UNDEF, 0);
	variable = add_symbol(&module, "variable", GLOBAL,
	    add_section(&module, ".bss", SHT_NOBITS, DATA, 8), 0);
	for (size_t i = 0; i < functions; i++) {
		char name[80];
		unsigned function;

		snprintf(name, sizeof(name), "function_%0*zu", (int)(i % 70),
		    i);
		function = add_symbol(&module, name, FUNCTION, text, 52 * i);
		SET_SYMBOL(&module, function, st_size, 52);
		add_call(&module, text,
		    52 * i + 4 * (size_t)(next_random() % 8), far, 0);
		add_pointer(&module, text, 52 * i + 36, variable);
		add_pointer(&module, rodata, offset, function);
		offset += 8 + next_random() % 8;
	}
	finish_file();
}

TEST(ram_does_not_grow_with_the_text)
{
	EACH_TARGET (target) {
		size_t peaks[2];

		for (unsigned i = 0; i < 2; i++) {
			struct kld_object *object;
			const char *name;
			kld_addr_t offset;

			board_init(&board, target);
			make_large(target, i ? 1500 : 500);
			object = must_install(0);
			peaks[i] = board.recorder.peak_scratch;
			check_as_loaded(object);
			ATF_REQUIRE(kld_locate(object,
			    kld_segment(object, KLD_TEXT).address + 52 * 2UL +
				4,
			    &name, &offset));
			ATF_REQUIRE_STREQ(name, "function_02");
			CHECK_SAME(offset, 4);
			power_off(object);
		}
		CHECK_SAME(peaks[1], peaks[0]);
	}
}

/* Each addend needs a stub of its own, which prelinking has not foreseen. */
TEST(more_stubs_than_planned)
{
	struct kld_object *object;
	unsigned text, far;

	board_init(&board, target_named("arm"));
	begin_object(&module, board.recorder.target, SHT_RELA);
	text = add_text(&module, ".text", 64);
	far = add_symbol(&module, "far", GLOBAL, SHN_UNDEF, 0);
	for (size_t i = 0; i < 16; i++)
		add_call(&module, text, 4 * i, far, 4 * (int64_t)i);
	finish_file();
	check_as_loaded(object = must_install(0));
	CHECK_SAME(board.calls[PLACE_SLOT], 2);
	CHECK_SAME(board.calls[ERASE], 1);
	power_off(object);
}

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

static struct kld_object *
install_provider(const char *name, size_t text_size)
{
	struct kld_object *provider;
	struct file own;

	begin_object(&module, board.recorder.target, SHT_RELA);
	add_symbol(&module, name, FUNCTION,
	    add_text(&module, ".text", text_size), text_size - 4);
	own = prelinked(&module);
	ATF_REQUIRE_EQ(board_install(&board, &own, 0, &provider), 0);
	free(own.bytes);
	return provider;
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

TEST(attaches_only_to_what_it_was_bound_to)
{
	struct kld_object *provider, *object;
	struct kld_definition found;
	size_t offset;

	start(target_named("arm"), "provided");
	provider = install_provider("provided", 4);
	board.next_slot = offset = 0x1000;
	object = must_install(0);
	ATF_REQUIRE(kld_find_symbol(&board.recorder.port, "entry", &found));
	ATF_REQUIRE(found.object == object);
	kld_unload(object);
	ATF_REQUIRE(!kld_find_symbol(&board.recorder.port, "entry", &found));
	power_off(provider);

	must_not_attach(offset, KLD_ENOEXEC, "provided is not where it was");
	provider = must_attach(0);
	board.firmware_id++;
	must_not_attach(offset, KLD_ENOEXEC, "other firmware");
	board.firmware_id--;
	board.recorder.provider = NULL;
	kld_unload(must_attach(offset));
	ATF_REQUIRE(board.recorder.provider == provider);
	must_not_attach(offset, KLD_ENOMEM, "its variables need the");
	must_not_attach(0, KLD_ENOMEM, "its variables need the");
	memcpy(board.rom + 2 * offset, board.rom + offset, offset);
	must_not_attach(2 * offset, KLD_ENOEXEC, "at another address");

	/* A weak import that was absent has appeared. */
	board.next_slot = 3 * offset;
	object = install_provider("absent", 4);
	must_not_attach(offset, KLD_ENOEXEC, "absent is not where it was");
	kld_unload(object);
	power_off(provider);

	provider = install_provider("provided", 8);
	must_not_attach(offset, KLD_ENOEXEC, "provided is not where it was");
	power_off(provider);
}

TEST(peek_follows_pointers)
{
	EACH_TARGET (target) {
		unsigned char bytes[16];
		struct kld_peek peek = { "set", 0, bytes, sizeof(bytes), 0 };
		struct kld_request asked;
		unsigned rodata, set;

		board_init(&board, target);
		begin_object(&module, target, SHT_RELA);
		set = add_section(&module, "set", SHT_PROGBITS, DATA,
		    target->word_size);
		rodata = add_section(&module, ".rodata", SHT_PROGBITS, RODATA,
		    304);
		memcpy(part(&module, rodata)->contents.bytes + 300, "end", 4);
		add_pointer(&module, set, 0,
		    add_symbol(&module, "text", GLOBAL, rodata, 300));
		add_pointer(&module, rodata, 0,
		    add_symbol(&module, "missing", GLOBAL, SHN_UNDEF, 0));
		finish_file();
		asked = request_for(&board.recorder, file.bytes, file.size,
		    true);
		ATF_REQUIRE(target->can_install(&asked.source));
		ATF_REQUIRE_EQ(target->peek(&board.recorder.port, &asked,
				   &peek),
		    0);
		CHECK_SAME(peek.available, target->word_size);
		peek.section = NULL;
		peek.address = get_number(target->big_endian, bytes,
		    target->word_size);
		ATF_REQUIRE_EQ(target->peek(&board.recorder.port, &asked,
				   &peek),
		    0);
		CHECK_SAME(peek.available, 4);
		ATF_REQUIRE_STREQ((char *)bytes, "end");
		peek.section = "other";
		ATF_REQUIRE_EQ(target->peek(&board.recorder.port, &asked,
				   &peek),
		    0);
		CHECK_SAME(peek.available, 0);
		board_reset(&board);
	}
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, same_image_as_in_ram);
	ATF_TP_ADD_TC(tp, ram_does_not_grow_with_the_text);
	ATF_TP_ADD_TC(tp, more_stubs_than_planned);
	ATF_TP_ADD_TC(tp, power_cut_at_every_byte);
	ATF_TP_ADD_TC(tp, every_damaged_bit_is_seen);
	ATF_TP_ADD_TC(tp, worn_flash_is_seen);
	ATF_TP_ADD_TC(tp, each_hook_fails);
	ATF_TP_ADD_TC(tp, refusals_leave_the_flash_alone);
	ATF_TP_ADD_TC(tp, attaches_only_to_what_it_was_bound_to);
	ATF_TP_ADD_TC(tp, peek_follows_pointers);
	return atf_no_error();
}
