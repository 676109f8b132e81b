/* Installing in flash and attaching, for each target, on a simulated board. */
#include <kobj/exports.h>

#include "slot_trial.h"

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

/* An Alpha's GPDISP patches a second instruction, at any distance. */
TEST(pair_outside_the_window)
{
	static const int64_t distances[] = { 4, -400, 400 };

	for (size_t i = 0; i < COUNT_OF(distances); i++) {
		struct kld_object *object;
		unsigned char *pair;
		unsigned text;

		board_init(&board, target_named("alpha"));
		begin_object(&module, board.recorder.target, SHT_RELA);
		text = add_text(&module, ".text", 1024);
		add_section(&module, ".rodata", SHT_PROGBITS, RODATA, 8);
		pair = part(&module, text)->contents.bytes + 512;
		put_number(false, pair, 4, 0x27bb0000); /* ldah $29, 0($27) */
		put_number(false, pair + distances[i], 4, 0x23bd0000); /* lda */
		add_reloc(&module, text, 512, R_ALPHA_GPDISP, 0, distances[i]);
		finish_file();
		if (distances[i] == 4) {
			check_as_loaded(object = must_install(0));
			power_off(object);
			continue;
		}
		ATF_REQUIRE_EQ(board_install(&board, &file, 0, &object),
		    KLD_ENOEXEC);
		SAID("too far apart");
		board_reset(&board);
	}
}

static void
check_found(const char *name, kld_addr_t address)
{
	struct kld_definition found = { 0 };

	ATF_REQUIRE_EQ(kld_find_symbol(&board.recorder.port, name, &found),
	    address != 0);
	if (address != 0)
		CHECK_SAME(found.address, address);
}

/* The firmware's names come first, whether a scope or resolve has them. */
TEST(firmware_comes_before_a_slot)
{
	static const struct kld_export_entry entry = { "listed", 0x1000,
		KLD_EXPORT_LINK(0, 0) };
	static const uint32_t bucket = 1;
	static const struct kld_exports exports = { { kld_find_export }, &entry,
		&bucket, 0 };
	struct kld_object *object;

	board_init(&board, target_named("arm"));
	board.flash.firmware_scope = &exports.scope;
	begin_object(&module, board.recorder.target, SHT_RELA);
	add_symbol(&module, "listed", WEAK, SHN_ABS, 0x2000);
	add_symbol(&module, "near", WEAK, SHN_ABS, 0x3000);
	add_symbol(&module, "own", GLOBAL, SHN_ABS, 0x4000);
	add_text(&module, ".text", 4);
	finish_file();
	object = must_install(0);
	check_found("listed", 0x1000);
	check_found("near", kernel_address(&board.recorder, "near"));
	board.recorder.port.resolve = NULL;
	check_found("own", 0x4000);
	power_off(object);

	/* A port that never looks in flash makes every module there private. */
	board.recorder.port.scope = NULL;
	object = must_install(0);
	check_found("own", 0);
	board.recorder.failing = ALLOC;
	board.recorder.fail_at = board.recorder.calls[ALLOC] + 1;
	ATF_CHECK(kld_lookup_in(object, "own") == NULL);
	CHECK_SAME(kld_lookup_in(object, "own")->address, 0x4000);
	ATF_CHECK(kld_lookup_in(object, "own") == kld_lookup_in(object, "own"));
	power_off(object);
}

TEST(peek_at_nothing)
{
	unsigned char byte = 1;
	struct kld_peek peek = { "zeros", 0, &byte, 1, 0 };
	const struct target *target = target_named("arm");
	struct kld_request asked;

	board_init(&board, target);
	begin_object(&module, target, SHT_RELA);
	add_section(&module, "zeros", SHT_NOBITS, DATA, 8);
	finish_file();
	asked = request_for(&board.recorder, file.bytes, file.size, false);
	ATF_REQUIRE(target->can_install(&asked.source));
	ATF_REQUIRE_EQ(target->peek(&board.recorder.port, &asked, &peek), 0);
	ATF_CHECK(peek.available == 8 && byte == 0);
	peek.section = NULL;
	ATF_REQUIRE_EQ(target->peek(&board.recorder.port, &asked, &peek), 0);
	CHECK_SAME(peek.available, 0);
	board_reset(&board);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, same_image_as_in_ram);
	ATF_TP_ADD_TC(tp, ram_does_not_grow_with_the_text);
	ATF_TP_ADD_TC(tp, more_stubs_than_planned);
	ATF_TP_ADD_TC(tp, attaches_only_to_what_it_was_bound_to);
	ATF_TP_ADD_TC(tp, peek_follows_pointers);
	ATF_TP_ADD_TC(tp, pair_outside_the_window);
	ATF_TP_ADD_TC(tp, firmware_comes_before_a_slot);
	ATF_TP_ADD_TC(tp, peek_at_nothing);
	return atf_no_error();
}
