/* When the pages of .init go, and what a reference to them changes. */
#include "trial.h"

enum fate { KEPT, DISCARDED, FREED };

static unsigned discards;

static void
discard(void *cookie __attribute__((unused)),
    const struct kld_memory *memory __attribute__((unused)))
{
	discards++;
}

/* A section of this kind points to a function in .init.text. */
static void
begin_with_user(const char *name, uint32_t type, uint32_t flags)
{
	unsigned init, user;

	begin(target_named("hppa"));
	recorder.port.discard = discard;
	request.flags = KLD_SPLIT_INIT;
	init = add_text(&module, ".init.text", 4);
	user = add_section(&module, name, type, flags, 8);
	if (flags & SHF_LINK_ORDER)
		SET_SECTION(&module, user, sh_link, init);
	add_pointer(&module, user, 0,
	    add_symbol(&module, "setup", FUNCTION, init, 0));
	add_symbol(&module, "lasting", FUNCTION, add_text(&module, ".text", 4),
	    0);
}

static enum fate
fate_of_init(void)
{
	struct kld_object *object = must_link();
	const kld_addr_t setup = kld_lookup_in(object, "setup")->address;
	enum fate fate;

	discards = 0;
	kld_free_init(object);
	fate = page_at(&recorder, setup) == UNMAPPED ? FREED :
	    discards != 0			     ? DISCARDED :
						       KEPT;
	CHECK_SAME(kld_lookup_in(object, "setup") != NULL, fate == KEPT);
	ATF_CHECK(kld_lookup_in(object, "lasting") != NULL);
	end(object);
	return fate;
}

TEST(each_kind_of_user)
{
	static const struct {
		const char *name;
		uint32_t type, flags;
		enum fate fate;
	} users[] = {
		{ ".data", SHT_PROGBITS, DATA, KEPT },
		{ ".text", SHT_PROGBITS, TEXT, DISCARDED },
		{ ".init.data", SHT_PROGBITS, DATA, FREED },
		{ ".init_array", SHT_INIT_ARRAY, DATA, FREED },
		{ ".eh_frame", SHT_PROGBITS, RODATA, FREED },
		{ ".eh_frame.setup", SHT_PROGBITS, RODATA, FREED },
		{ ".eh_frames", SHT_PROGBITS, RODATA, KEPT },
		{ ".PARISC.unwind", SHT_PROGBITS, RODATA, FREED },
		{ ".follower", SHT_PROGBITS, RODATA | SHF_LINK_ORDER, FREED },
	};

	for (size_t i = 0; i < COUNT_OF(users); i++) {
		begin_with_user(users[i].name, users[i].type, users[i].flags);
		ATF_CHECK_MSG(fate_of_init() == users[i].fate, "%s",
		    users[i].name);
	}
}

TEST(kept_unless_the_port_agrees)
{
	begin_with_user(".text", SHT_PROGBITS, TEXT);
	recorder.port.discard = NULL;
	CHECK_SAME(fate_of_init(), KEPT);

	begin_with_user(".init.data", SHT_PROGBITS, DATA);
	request.flags = 0;
	CHECK_SAME(fate_of_init(), KEPT);
}

/* Its address must not become another module's. */
TEST(dso_handle_outlasts_init)
{
	struct kld_object *object;
	unsigned text, data;

	begin(target_named("arm"));
	request.flags = KLD_SPLIT_INIT;
	add_text(&module, ".init.text", 4);
	text = add_text(&module, ".text", 4);
	data = add_reference(add_import("__dso_handle", GLOBAL));
	object = must_link();
	CHECK_SAME(referent(object, data), section_address(object, text));
	end(object);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, each_kind_of_user);
	ATF_TP_ADD_TC(tp, kept_unless_the_port_agrees);
	ATF_TP_ADD_TC(tp, dso_handle_outlasts_init);
	return atf_no_error();
}
