/* A prelinked module loads as its original does, and is as little trusted. */
#include "trial.h"

#include "../../sys/kobj/input/prelinked.h"

static uint64_t
hash_of_load(bool by_hook)
{
	struct kld_object *object;
	uint64_t hash;

	if (checked_link(&recorder, request_module(by_hook), &object) != 0)
		atf_tc_fail("%s: %s", recorder.target->name, recorder.messages);
	hash = image_hash(object);
	kld_unload(object);
	return hash;
}

/* The segments lie as planned only in pages of 4096 bytes. */
static void
check_loads_alike(const struct kld_order_text *order)
{
	static const size_t pages[] = { 8, 4096, 65536 };
	uint64_t wanted[COUNT_OF(pages)];

	request.order = order ? kld_order_by_text : NULL;
	request.order_arg = order;
	for (size_t i = 0; i < COUNT_OF(pages); i++) {
		recorder.port.page_size = pages[i];
		wanted[i] = hash_of_load(false);
	}
	prelink_module(order, false);
	request.order = NULL;
	for (size_t i = 0; i < COUNT_OF(pages); i++) {
		recorder.port.page_size = pages[i];
		CHECK_SAME(hash_of_load(false), wanted[i]);
		CHECK_SAME(hash_of_load(true), wanted[i]);
	}
	end(NULL);
}

TEST(same_image)
{
	EACH_TARGET (target) {
		for (size_t i = 0; i < COUNT_OF(encodings); i++) {
			begin_with_sample(target, encodings[i]);
			request.flags = KLD_SPLIT_INIT;
			check_loads_alike(NULL);
		}
	}
}

/* Text, read-only data and data that refer to each other, and to the kernel. */
static void
begin_with_segments(const struct target *target)
{
	unsigned first, second, table, entry, import;

	begin(target);
	first = add_text(&module, ".text.first", 16);
	second = add_text(&module, ".text.hot", 16);
	table = add_section(&module, ".rodata", SHT_PROGBITS, RODATA, 16);
	entry = add_symbol(&module, "entry", FUNCTION, second, 0);
	import = add_import("far", GLOBAL);
	add_call(&module, first, 0, entry, 0);
	add_call(&module, first, 4, import, 0);
	add_pointer(&module, table, 0, entry);
	add_pointer(&module, table, 8, import);
	add_reference(add_symbol(&module, "table", GLOBAL, table, 0));
}

TEST(with_an_order)
{
	EACH_TARGET (target) {
		begin_with_segments(target);
		check_loads_alike(&sample_order);
	}
}

TEST(another_order_is_refused)
{
	begin_with_sample(target_named("arm"), SHT_REL);
	prelink_module(NULL, false);
	request.order = kld_order_by_text;
	request.order_arg = &sample_order;
	must_refuse(KLD_EINVAL, "give the order to kobj pack --prelink");
}

static struct kld_memory
find(const char *name)
{
	struct kld_object *object = must_link();
	struct kld_memory memory;

	ATF_REQUIRE_MSG(kld_find_section(object, name, &memory), "%s", name);
	kld_unload(object);
	return memory;
}

TEST(sections_are_found_by_name)
{
	static const char *const names[] = { "link_set", ".index", ".init.text",
		".text.hot", ".dtors" };
	struct kld_memory wanted[COUNT_OF(names)];

	EACH_TARGET (target) {
		begin_with_sample(target, SHT_RELA);
		request.flags = KLD_SPLIT_INIT;
		for (size_t i = 0; i < COUNT_OF(names); i++)
			wanted[i] = find(names[i]);
		prelink_module(NULL, false);
		for (size_t i = 0; i < COUNT_OF(names); i++) {
			CHECK_SAME(find(names[i]).address, wanted[i].address);
			CHECK_SAME(find(names[i]).size, wanted[i].size);
		}
		end(NULL);
	}
}

TEST(static_names_are_kept_on_request)
{
	for (int keeps = 0; keeps < 2; keeps++) {
		struct kld_object *object;
		const char *name;
		kld_addr_t offset;
		unsigned symbol;

		begin(target_named("arm"));
		symbol = add_symbol(&module, "inner",
		    ELF32_ST_INFO(STB_LOCAL, STT_FUNC),
		    add_text(&module, ".text", 16), 4);
		SET_SYMBOL(&module, symbol, st_size, 12);
		prelink_module(NULL, keeps);
		object = must_link();
		ATF_REQUIRE(
		    kld_locate(object, MODULE_BASE + 8, &name, &offset));
		ATF_CHECK_STREQ(name, keeps ? "inner" : ".text");
		CHECK_SAME(offset, keeps ? 4 : 8);
		end(object);
	}
}

/* What was applied beforehand holds only if no part changes its place. */
TEST(extra_section_moves_no_part)
{
	static const char *const extras[] = { ".second", NULL };
	struct kld_object *object;
	struct kld_memory extra;
	unsigned text, variable;

	begin(target_named("amd64"));
	text = add_text(&module, ".text", 8);
	variable = add_symbol(&module, "variable", GLOBAL,
	    add_section(&module, ".bss", SHT_NOBITS, DATA, 8), 0);
	add_section(&module, ".init.data", SHT_PROGBITS, DATA, 8);
	add_section(&module, ".first", SHT_PROGBITS, 0, 8);
	add_section(&module, ".second", SHT_PROGBITS, 0, 8);
	add_section(&module, ".rodata", SHT_PROGBITS, RODATA, 8);
	add_call(&module, text, 0, variable, 0);
	prelink_module(NULL, false);
	recorder.port.extra_sections = extras;
	object = must_link();
	ATF_CHECK(kld_find_section(object, ".second", &extra));
	CHECK_SAME(call_at(&recorder, kld_segment(object, KLD_TEXT).address),
	    kld_lookup_in(object, "variable")->address);
	end(object);
}

/* Only a branch to a function may go through a stub within its section. */
TEST(far_call_of_a_static_function)
{
	const size_t beyond_jal = 1 << 20;
	unsigned text;

	begin(target_named("riscv64"));
	text = add_section(&module, ".text", SHT_PROGBITS, TEXT,
	    beyond_jal + 8);
	add_reloc(&module, text, beyond_jal + 4, R_RISCV_JAL,
	    add_symbol(&module, "inner", ELF32_ST_INFO(STB_LOCAL, STT_FUNC),
		text, 0),
	    0);
	check_loads_alike(NULL);
}

/* Where a section of some type lies in the prelinked file, which is ELF32. */
static unsigned char *
contents_of(uint32_t type, size_t *size)
{
	const Elf32_Ehdr *header = (const void *)module.file.bytes;
	const Elf32_Shdr *section =
	    (const void *)(module.file.bytes + header->e_shoff);

	while (section->sh_type != type)
		section++;
	*size = section->sh_size;
	return module.file.bytes + section->sh_offset;
}

/* The other name is in the table, and the hash leads to it. */
TEST(wrong_hash_binds_nothing)
{
	struct kld_definition other = { .address = MODULE_BASE - 64 };
	Elf32_Sym *symbol;
	size_t size;

	begin(target_named("arm"));
	kld_define(&recorder.symbols, &other, "other");
	add_reference(add_import("near", GLOBAL));
	prelink_module(NULL, false);
	symbol = (void *)contents_of(SHT_SYMTAB, &size);
	while (symbol->st_size != kld_hash("near"))
		symbol++;
	symbol->st_size = (uint32_t)kld_hash("other");
	must_fail(KLD_ENOEXEC, "the hash that it stores for near is wrong");
	kld_table_remove(&recorder.symbols, &other.node);
	end(NULL);
}

/* Whatever a number in the header is, the load fails or its calls arrive. */
TEST(wrong_counts_do_no_harm)
{
	static const uint32_t values[] = { 0, 1, 3, 4096, 0x7fffffff, ~0U };
	unsigned refusals = 0, loads = 0;
	unsigned char *header;
	size_t size;

	begin_with_segments(target_named("arm"));
	prelink_module(NULL, false);
	header = contents_of(SHT_KOBJ_PRELINK, &size);
	for (size_t at = 0; at < sizeof(struct kld_prelink_header); at += 4) {
		const uint64_t right = get_number(false, header + at, 4);

		for (size_t i = 0; i < COUNT_OF(values); i++) {
			struct kld_object *object;

			put_number(false, header + at, 4, values[i]);
			if (checked_link(&recorder, request_module(i % 2),
				&object)) {
				refusals++;
				continue;
			}
			loads++;
			CHECK_SAME(call_at(&recorder, MODULE_BASE),
			    MODULE_BASE + 16);
			CHECK_SAME(past_stub(object,
				       call_at(&recorder, MODULE_BASE + 4)),
			    kernel_address(&recorder, "far"));
			kld_unload(object);
		}
		put_number(false, header + at, 4, right);
	}
	ATF_CHECK(refusals != 0 && loads != 0);
	end(NULL);
}

/* The recorder and ASan see a stray write, and what a refusal leaves. */
static void
damage_each_byte(const char *target)
{
	static const unsigned char flips[] = { 0x01, 0x10, 0xff };
	unsigned refusals = 0;

	begin_with_sample(target_named(target), SHT_RELA);
	prelink_module(NULL, true);
	recorder.port.page_size = 16;
	recorder.port.limits.memory_size = 1U << 16;
	for (size_t i = 0; i < module.file.size * COUNT_OF(flips); i++) {
		unsigned char *byte = &module.file.bytes[i / COUNT_OF(flips)];
		struct kld_object *object;

		*byte ^= flips[i % COUNT_OF(flips)];
		if (checked_link(&recorder, request_module(i % 2), &object) ==
		    0) {
			kld_unload(object);
		} else {
			check_said("module: ");
			refusals++;
		}
		recorder_check_idle(&recorder);
		*byte ^= flips[i % COUNT_OF(flips)];
	}
	ATF_CHECK(refusals != 0);
	end(must_link());
}

TEST(any_damaged_byte_is_harmless)
{
	damage_each_byte("arm");
	damage_each_byte("amd64");
	damage_each_byte("riscv32");
	damage_each_byte("mips");
}

TEST(later_version_is_refused)
{
	size_t size;

	begin_with_segments(target_named("arm"));
	prelink_module(NULL, false);
	*contents_of(SHT_KOBJ_PRELINK, &size) = KLD_PRELINK_VERSION + 1;
	must_refuse(KLD_ENOEXEC, "prelink the original again");
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, same_image);
	ATF_TP_ADD_TC(tp, with_an_order);
	ATF_TP_ADD_TC(tp, another_order_is_refused);
	ATF_TP_ADD_TC(tp, sections_are_found_by_name);
	ATF_TP_ADD_TC(tp, static_names_are_kept_on_request);
	ATF_TP_ADD_TC(tp, extra_section_moves_no_part);
	ATF_TP_ADD_TC(tp, far_call_of_a_static_function);
	ATF_TP_ADD_TC(tp, wrong_hash_binds_nothing);
	ATF_TP_ADD_TC(tp, wrong_counts_do_no_harm);
	ATF_TP_ADD_TC(tp, any_damaged_byte_is_harmless);
	ATF_TP_ADD_TC(tp, later_version_is_refused);
	return atf_no_error();
}
