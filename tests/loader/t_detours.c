/* AArch64's landing pads and detours, where room or reach runs out. */
#include "trial.h"

#define REACH (128UL << 20)

static unsigned
add_gulf(uint32_t flags, size_t size)
{
	return add_section(&module, ".gulf", SHT_NOBITS, flags, size);
}

static uint32_t
instruction_at(kld_addr_t address)
{
	return (uint32_t)get_number(false, bytes_at(&recorder, address), 4);
}

/* bti c, j and jc, paciasp and pacibsp need no pad. A nop does. */
TEST(landing_pads)
{
	static const uint32_t code[] = { 0xd503245f, 0xd503249f, 0xd50324df,
		0xd503233f, 0xd503237f, 0xd503201f };
	/* The next word is cut short, and the last is outside the section. */
	const size_t count = COUNT_OF(code) + 2;
	struct kld_object *object;
	unsigned callees, callers;

	begin(target_named("aarch64"));
	callees = add_text(&module, ".text", sizeof(code) + 2);
	memcpy(part(&module, callees)->contents.bytes, code, sizeof(code));
	add_gulf(TEXT, REACH);
	callers = add_section(&module, ".init.text", SHT_PROGBITS, TEXT,
	    4 * count);
	request.flags = KLD_SPLIT_INIT;
	for (size_t i = 0; i < count; i++)
		add_call(&module, callers, 4 * i,
		    add_symbol(&module, "", LOCAL, callees, 4 * i), 0);
	object = must_link();
	for (size_t i = 0; i < count; i++) {
		kld_addr_t callee = section_address(object, callees) + 4 * i;
		kld_addr_t landing = past_stub(object,
		    call_at(&recorder,
			section_address(object, callers) + 4 * i));

		if (i == COUNT_OF(code) - 1) {
			CHECK_SAME(instruction_at(landing), code[0]);
			landing = call_at(&recorder, landing + 4);
		}
		CHECK_SAME(landing, callee);
	}
	end(object);
}

TEST(no_pad_in_reach)
{
	unsigned text;

	begin(target_named("aarch64"));
	text = add_text(&module, ".text", 4);
	add_call(&module, text, 0,
	    add_symbol(&module, "f", LOCAL, add_gulf(TEXT, 2 * REACH + 64),
		REACH + 32),
	    0);
	must_refuse(KLD_ENOEXEC, "no landing pad can reach it");
}

#define ADRP_X0 0x90000000U
#define AT_RISK 0xff8U

/* A page that ends with an ADRP of an address 16 MiB above the module. */
static void
add_adrp(uint32_t flags, unsigned symbol)
{
	unsigned page = add_section(&module, ".page", SHT_PROGBITS, flags,
	    4096);

	recorder.port.features = KLD_AARCH64_ERRATUM_843419;
	put_number(false, part(&module, page)->contents.bytes + AT_RISK, 4,
	    ADRP_X0);
	add_reloc(&module, page, AT_RISK, R_AARCH64_ADR_PREL_PG_HI21, symbol,
	    MODULE_BASE + (16 << 20));
}

/* The page is full, so the stub needs a second layout, or else a claim. */
TEST(detour)
{
	for (int waits = 0; waits < 2; waits++) {
		struct kld_object *object;
		kld_addr_t stub;

		begin(target_named("aarch64"));
		add_adrp(TEXT,
		    add_symbol(&module, "zero", waits ? WEAK : LOCAL, SHN_ABS,
			0));
		object = must_link();
		stub = call_at(&recorder, MODULE_BASE + AT_RISK);
		CHECK_SAME(stub, MODULE_BASE + 4096);
		/* 0xfff pages on: the low two bits lie apart. */
		CHECK_SAME(instruction_at(stub),
		    ADRP_X0 | 3U << 29 | 0x3ffU << 5);
		CHECK_SAME(call_at(&recorder, stub + 4),
		    MODULE_BASE + AT_RISK + 4);
		end(object);
	}
}

TEST(no_detour_in_reach)
{
	begin(target_named("aarch64"));
	add_gulf(RODATA, REACH);
	add_adrp(DATA, 0);
	must_refuse(KLD_ENOEXEC, "no stub to avoid this CPU's erratum");
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, landing_pads);
	ATF_TP_ADD_TC(tp, no_pad_in_reach);
	ATF_TP_ADD_TC(tp, detour);
	ATF_TP_ADD_TC(tp, no_detour_in_reach);
	return atf_no_error();
}
