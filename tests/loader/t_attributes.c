/* Build attributes that no compiler here writes, with the tags of ARM's ABI. */
#include "trial.h"

#define EABI5 0x05000000U

/* A block's length counts from its start, so it includes the length itself. */
static void
append_block(struct buffer *to, const char *vendor, const char *tags,
    size_t size)
{
	const size_t name_size = strlen(vendor) + 1;
	unsigned char *block = to->bytes + to->size;

	put_number(false, block, 4, 4 + name_size + 5 + size);
	memcpy(block + 4, vendor, name_size);
	block[4 + name_size] = 1;
	put_number(false, block + 5 + name_size, 4, 5 + size);
	memcpy(block + 9 + name_size, tags, size);
	to->size += 9 + name_size + size;
}

/* The other vendor's block would ask for ARMv8, if it were ours. */
static struct buffer *
begin_with_tags(const char *tags, size_t size)
{
	struct buffer *contents;
	unsigned section;

	begin(target_named("arm"));
	recorder.port.features = KLD_ARMV7;
	SET_HEADER(&module, e_flags, EABI5);
	add_text(&module, ".text", 4);
	section = add_section(&module, ".ARM.attributes", SHT_ARM_ATTRIBUTES, 0,
	    256);
	contents = &part(&module, section)->contents;
	contents->bytes[0] = 'A';
	contents->size = 1;
	append_block(contents, "aeabi", tags, size);
	append_block(contents, "aeabj", "\6\16", 2);
	SET_SECTION(&module, section, sh_size, contents->size);
	return contents;
}

#define BEGIN(tags)	       begin_with_tags(tags, sizeof(tags) - 1)
#define TAKES(tags)	       (BEGIN(tags), end(must_link()))
#define REFUSES(tags, message) (BEGIN(tags), must_refuse(KLD_ENOEXEC, message))

TEST(text_is_not_taken_for_tags)
{
	TAKES("\4\6\16\0"); /* Tag_CPU_raw_name */
	TAKES("\103\6\16\0"); /* Tag_conformance */
	TAKES("\40\1\6\16\0"); /* Tag_compatibility has a number too. */
	REFUSES("\40\1gnu\0\6\16", "ARMv8");
}

TEST(long_numbers)
{
	TAKES("\144\206\16");
	REFUSES("\144\200\200\1\6\16", "ARMv8");
	REFUSES("\6\200\1", "ARMv8");
}

TEST(conventions)
{
	REFUSES("\27\3\34\2", "another calling convention");
	REFUSES("\35\1", "another calling convention");
	REFUSES("\16\1", "another calling convention");

	BEGIN("");
	SET_HEADER(&module, e_flags, 0x04000000);
	end(must_link());
	BEGIN("");
	SET_HEADER(&module, e_flags, 0x03000000);
	must_refuse(KLD_ENOEXEC, "an early EABI");
	BEGIN("");
	SET_HEADER(&module, e_flags, EF_ARM_APCS_FLOAT);
	must_refuse(KLD_ENOEXEC, "FPA registers");
}

static void
refuse_on(unsigned features, const char *message)
{
	recorder.port.features = features;
	must_refuse(KLD_ENOEXEC, message);
}

TEST(architectures)
{
	BEGIN("\7S");
	refuse_on(KLD_ARMV7M, "an A or R profile");
	BEGIN("\56\1");
	refuse_on(KLD_ARMV7M, "DSP");
	BEGIN("\6\4");
	refuse_on(KLD_ARMV4T, "ARMv5,");
	BEGIN("\6\3");
	recorder.port.features = KLD_ARMV5;
	end(must_link());
}

TEST(os_abis)
{
	static const unsigned char taken[] = { ELFOSABI_ARM_AEABI, ELFOSABI_ARM,
		ELFOSABI_STANDALONE };

	for (size_t i = 0; i < COUNT_OF(taken); i++) {
		BEGIN("");
		SET_HEADER(&module, e_ident[EI_OSABI], taken[i]);
		end(must_link());
	}
}

/* Whatever is cut off or spoilt, what comes before it still counts. */
TEST(damage_hides_no_earlier_tag)
{
	const size_t tags_end = 1 + 4 + sizeof("aeabi") + 5 + 2;
	const size_t whole = BEGIN("\6\16\5name\0\144\200\1")->size;

	end(NULL);
	for (size_t size = tags_end; size < whole; size++) {
		BEGIN("\6\16\5name\0\144\200\1");
		SET_SECTION(&module, module.section_count - 1, sh_size, size);
		must_refuse(KLD_ENOEXEC, "ARMv8");
	}
	memset(BEGIN("\6\16")->bytes + 1, 0xff, 4);
	must_refuse(KLD_ENOEXEC, "ARMv8");
}

TEST(unreadable)
{
	struct kld_object *object;
	int error;

	BEGIN("\6\16");
	add_section(&module, ".comment", SHT_PROGBITS, 0, 1U << 16);
	recorder.failing = READ;
	do {
		recorder.fail_at++;
		error = checked_link(&recorder, request_module(true), &object);
	} while (error == HOOK_ERROR);
	check_said("ARMv8");
	ATF_CHECK(recorder.calls[READ] < recorder.fail_at);
	end(NULL);
}

TEST(only_tags_of_the_whole_file_count)
{
	BEGIN("\6\16")->bytes[1 + 4 + sizeof("aeabi")] = 2; /* Tag_Section */
	end(must_link());
}

static void
refuse_flags(const char *target, uint32_t flags, const char *message)
{
	begin(target_named(target));
	add_text(&module, ".text", 4);
	SET_HEADER(&module, e_flags, flags);
	must_refuse(KLD_ENOEXEC, message);
}

TEST(flags_of_other_cpus)
{
	refuse_flags("hppa", EF_PARISC_WIDE, "a level of PA-RISC");
	refuse_flags("mips", EF_MIPS_ARCH, "an instruction set");
	refuse_flags("powerpc", 1, "it has e_flags");
}

TEST(short_reginfo)
{
	begin(target_named("mips"));
	add_section(&module, ".reginfo", SHT_MIPS_REGINFO, 0,
	    sizeof(Elf32_RegInfo) - 1);
	must_refuse(KLD_ENOEXEC, ".reginfo is cut short");
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, text_is_not_taken_for_tags);
	ATF_TP_ADD_TC(tp, long_numbers);
	ATF_TP_ADD_TC(tp, conventions);
	ATF_TP_ADD_TC(tp, architectures);
	ATF_TP_ADD_TC(tp, os_abis);
	ATF_TP_ADD_TC(tp, damage_hides_no_earlier_tag);
	ATF_TP_ADD_TC(tp, unreadable);
	ATF_TP_ADD_TC(tp, only_tags_of_the_whole_file_count);
	ATF_TP_ADD_TC(tp, flags_of_other_cpus);
	ATF_TP_ADD_TC(tp, short_reginfo);
	return atf_no_error();
}
