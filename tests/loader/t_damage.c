/* Each way in which a file can be wrong, at the very edge, and its message. */
#include "trial.h"

static unsigned text, table, symbol;

/* Text of 16 bytes with a pointer to a symbol in it, finished. */
static void
begin_small(const struct target *target)
{
	begin(target);
	text = add_text(&module, ".text", 16);
	symbol = add_symbol(&module, "f", FUNCTION, text, 0);
	add_pointer(&module, text, 0, symbol);
	table = part(&module, text)->table;
	finish_object(&module);
}

#define REFUSE(error, message, damage)               \
	EACH_TARGET (target) {                       \
		begin_small(target);                 \
		(damage);                            \
		must_refuse(KLD_##error, (message)); \
	}

#define SIZE(section) (part(&module, section)->contents.size)

TEST(header)
{
	REFUSE(ENOEXEC, "not an ELF file", module.file.bytes[EI_MAG3] = 'G')
	REFUSE(ENOEXEC, "not an ELF file", module.file.size = 0)
	REFUSE(EINVAL, "before its header", module.file.size = 51)
	REFUSE(ENOEXEC, "wrong ELF class", module.file.bytes[EI_CLASS] ^= 3)
	REFUSE(ENOEXEC, "wrong byte order",
	    (module.file.bytes[EI_DATA] ^= 3,
		SET_HEADER(&module, e_machine,
		    __builtin_bswap16((uint16_t)target->machine))))
	REFUSE(ENOEXEC, "ELF version 2", module.file.bytes[EI_VERSION] = 2)
	REFUSE(ENOEXEC, "machine is 1,", SET_HEADER(&module, e_machine, EM_M32))
	REFUSE(ENOEXEC, "ELF type is 3", SET_HEADER(&module, e_type, ET_DYN))
	REFUSE(ENOEXEC, "table is missing", SET_HEADER(&module, e_shoff, 0))
	REFUSE(ENOEXEC, "or malformed", SET_HEADER(&module, e_shentsize, 48))
	REFUSE(EINVAL, "its section table", SET_HEADER(&module, e_shoff, -1))
	REFUSE(EINVAL, "its section table", SET_HEADER(&module, e_shnum, 100))
	REFUSE(ENOEXEC, "names does not exist",
	    SET_HEADER(&module, e_shstrndx, 0))
	REFUSE(ENOEXEC, "names does not exist",
	    SET_HEADER(&module, e_shstrndx, module.section_count))
	REFUSE(ENOEXEC, "names does not exist",
	    SET_HEADER(&module, e_shstrndx, SHN_XINDEX))
}

#define BAD_SECTION(error, message, index, member, value) \
	REFUSE(error, message, SET_SECTION(&module, index, member, value))

TEST(sections)
{
	BAD_SECTION(EINVAL, "table of section names", SECTION_NAMES, sh_size,
	    module.file.size)
	BAD_SECTION(ENOEXEC, "has no end", SECTION_NAMES, sh_size, 3)
	BAD_SECTION(ENOEXEC, "name of section 4 is outside", text, sh_name,
	    SIZE(SECTION_NAMES))
	BAD_SECTION(EINVAL, "before .text does", text, sh_offset,
	    module.file.size - 15)
	BAD_SECTION(EINVAL, "before .text does", text, sh_offset, -8)
	BAD_SECTION(EINVAL, "before .text does", text, sh_size, -1)
	BAD_SECTION(ENOEXEC, "not a power of two", text, sh_addralign, 12)
	BAD_SECTION(ENOEXEC, "both writable and executable", text, sh_flags,
	    TEXT | DATA)
	BAD_SECTION(ENOEXEC, "thread-local", text, sh_flags, DATA | SHF_TLS)
	BAD_SECTION(ENOEXEC, "is compressed", text, sh_flags,
	    TEXT | SHF_COMPRESSED)
	REFUSE(ENOEXEC, "follows a section that does not exist",
	    (SET_SECTION(&module, text, sh_flags, TEXT | SHF_LINK_ORDER),
		SET_SECTION(&module, text, sh_link, module.section_count)))
	REFUSE(ENOEXEC, "overlap",
	    (SET_SECTION(&module, text, sh_offset, 0),
		SET_SECTION(&module, text, sh_size, module.file.size)))
}

#define BAD_SYMBOL(error, message, member, value) \
	REFUSE(error, message, SET_SYMBOL(&module, symbol, member, value))

#define BAD_COMMON(error, message, align, size)                 \
	REFUSE(error, message,                                  \
	    (SET_SYMBOL(&module, symbol, st_shndx, SHN_COMMON), \
		SET_SYMBOL(&module, symbol, st_value, align),   \
		SET_SYMBOL(&module, symbol, st_size, size)))

TEST(symbols)
{
	BAD_SECTION(ENOEXEC, "wrong size", SYMBOLS, sh_entsize, 8)
	BAD_SECTION(ENOEXEC, "ends within a symbol", SYMBOLS, sh_size,
	    SIZE(SYMBOLS) - 1)
	BAD_SECTION(ENOEXEC, "no string table", SYMBOLS, sh_link, text)
	BAD_SECTION(ENOEXEC, "no string table", SYMBOLS, sh_link, 0xffff)
	BAD_SECTION(ENOEXEC, "has no end", SYMBOL_NAMES, sh_size,
	    SIZE(SYMBOL_NAMES) - 1)
	REFUSE(ENOEXEC, "more than one symbol table",
	    (SET_SECTION(&module, table, sh_type, SHT_SYMTAB),
		SET_SECTION(&module, table, sh_entsize,
		    SIZE(SYMBOLS) / module.symbol_count)))

	BAD_SYMBOL(ENOEXEC, "name of symbol 2 is outside", st_name,
	    SIZE(SYMBOL_NAMES))
	REFUSE(ENOEXEC, "name of symbol 1 is outside",
	    SET_SYMBOL(&module, 1, st_name, SIZE(SYMBOL_NAMES)))
	BAD_SYMBOL(ENOEXEC, "f is in a section that does not exist", st_shndx,
	    module.section_count)
	REFUSE(ENOEXEC, "$a is in a section that does not exist",
	    SET_SYMBOL(&module, 1, st_shndx, module.section_count))
	BAD_SYMBOL(ENOEXEC, "unknown kind of section", st_shndx, SHN_LORESERVE)
	BAD_SYMBOL(ENOEXEC, "no extended section index", st_shndx, SHN_XINDEX)
	BAD_SYMBOL(ENOEXEC, "in no section that is loaded", st_shndx, SYMBOLS)
	BAD_SYMBOL(ENOEXEC, "unknown binding", st_info, 3 << 4)
	BAD_SYMBOL(ENOEXEC, "thread-local", st_info, GLOBAL | STT_TLS)
	BAD_SYMBOL(ENOEXEC, "indirect function", st_info, STT_GNU_IFUNC)
	REFUSE(ENOEXEC, "in no section that is loaded",
	    (SET_SYMBOL(&module, symbol, st_info, LOCAL),
		SET_SYMBOL(&module, symbol, st_shndx, SHN_UNDEF)))
	BAD_COMMON(ENOEXEC, "not a power of two", 3, 1)
	BAD_COMMON(EFBIG, "size in memory", 1UL << 31, 1)
	BAD_COMMON(EFBIG, "size in memory", 0, -1)
}

TEST(tables)
{
	BAD_SECTION(ENOEXEC, "wrong size", table, sh_entsize, 4)
	BAD_SECTION(ENOEXEC, "cut short", table, sh_size, SIZE(table) - 1)
	BAD_SECTION(ENOEXEC, "section that does not exist", table, sh_info, 0)
	BAD_SECTION(ENOEXEC, "section that does not exist", table, sh_info,
	    module.section_count)
	BAD_SECTION(ENOEXEC, "does not use the symbol table", table, sh_link, 1)
	BAD_SECTION(ENOEXEC, "only debug information", text, sh_type,
	    SHT_NOBITS)
	REFUSE(ENOEXEC, "has no contents",
	    (SET_SECTION(&module, text, sh_type, SHT_NOBITS),
		SET_SECTION(&module, text, sh_name, 0)))
	BAD_SECTION(ENOEXEC, "unknown type 0x13", table, sh_type, SHT_RELR)
	BAD_SECTION(ENOEXEC, "type 0x60000002", table, sh_type, 0x60000002)
}

static void
refuse_entry(const struct target *target, uint64_t offset, uint32_t type,
    unsigned index, const char *message)
{
	for (size_t i = 0; i < COUNT_OF(encodings); i++) {
		begin(target);
		module.encoding = encodings[i];
		text = add_text(&module, ".text", 16);
		add_reloc(&module, text, offset, type, index, 0);
		must_refuse(KLD_ENOEXEC, message);
	}
}

TEST(entries)
{
	EACH_TARGET (target) {
		for (const struct reloc_type *t = target->types; t->name; t++) {
			refuse_entry(target, 0, t->number, 2,
			    "names a symbol that does not exist");
			if (t->size == 0)
				continue;
			refuse_entry(target, 17 - t->size, t->number, 1,
			    "outside its section");
			refuse_entry(target, -1UL, t->number, 1,
			    "outside its section");
		}
		refuse_entry(target, 0, 199, 1, "unknown relocation type 199");
		/* PowerPC has a name for the last number, and refuses that. */
		refuse_entry(target, 0, target->word_size == 8 ? ~0U : 255, 1,
		    target->machine == EM_PPC ? "R_PPC_TOC16" :
						"unknown relocation type");
	}
}

TEST(field_wider_than_section)
{
	BAD_SECTION(ENOEXEC, "outside its section", text, sh_size,
	    target->word_size - 1)
	BAD_SECTION(ENOEXEC, "outside its section", text, sh_size, 1)
}

/* The table is last in the file, so that ASan sees a read past it. */
static void
refuse_crel(const char *bytes, size_t size)
{
	EACH_TARGET (target) {
		begin(target);
		text = add_text(&module, ".text", 16);
		table = add_section(&module, ".crel", SHT_CREL, 0, size);
		memcpy(part(&module, table)->contents.bytes, bytes, size);
		SET_SECTION(&module, table, sh_link, SYMBOLS);
		SET_SECTION(&module, table, sh_info, text);
		must_refuse(KLD_ENOEXEC, ".crel is cut short or malformed");
	}
}

#define REFUSE_CREL(bytes) refuse_crel(bytes, sizeof(bytes) - 1)

TEST(crel)
{
	REFUSE_CREL("\x88"); /* within the header */
	REFUSE_CREL("\x08"); /* one entry too few */
	REFUSE_CREL("\x08\x00\x00"); /* one too many */
	REFUSE_CREL("\x08\x80"); /* within the offset */
	REFUSE_CREL("\x08\x01"); /* before the symbol */
	REFUSE_CREL("\x08\x02\x80"); /* within the type */
	REFUSE_CREL("\x0c\x04"); /* before the addend */
	REFUSE_CREL("\x08\x01\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x00");
}

TEST(names_stay_text)
{
	begin(target_named("arm"));
	add_reference(add_import("%s%n\033[2J\n\177\001", GLOBAL));
	must_refuse(KLD_ENOEXEC, "%s%n\\x1b[2J\\x0a\\x7f\\x01: undefined");
}

TEST(numbers_in_messages)
{
	recorder_init(&recorder, target_named("arm"));
	kld_print(&recorder.port, "%u %u %u %lx %lx %c", 0U, 1000000009U, ~0U,
	    0UL, 0xfedcba9876543210UL, 'c');
	ATF_CHECK_STREQ(recorder.messages,
	    "0 1000000009 4294967295 0 fedcba9876543210 %c");
}

static void
begin_with_order(const char *lines)
{
	static struct kld_order_text order;

	begin_small(target_named("arm"));
	order = (struct kld_order_text){ "order", lines, strlen(lines) };
	request.order = kld_order_by_text;
	request.order_arg = &order;
}

TEST(orders_in_another_language)
{
	static const char *const scripts[] = { "{", "}", "f;" };
	static const char *const prose[] = { "f,g", "a::f", "\xef\xbb\x80",
		"\xef\x80\x80" };

	for (size_t i = 0; i < COUNT_OF(scripts); i++) {
		begin_with_order(scripts[i]);
		must_refuse(KLD_EINVAL, "linker script syntax");
	}
	for (size_t i = 0; i < COUNT_OF(prose); i++) {
		begin_with_order(prose[i]);
		end(must_link());
		check_said("give one name a line");
	}
	begin_with_order("a/b");
	end(must_link());
	check_said("'a/b' matches nothing\n");
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, header);
	ATF_TP_ADD_TC(tp, sections);
	ATF_TP_ADD_TC(tp, symbols);
	ATF_TP_ADD_TC(tp, tables);
	ATF_TP_ADD_TC(tp, entries);
	ATF_TP_ADD_TC(tp, field_wider_than_section);
	ATF_TP_ADD_TC(tp, crel);
	ATF_TP_ADD_TC(tp, names_stay_text);
	ATF_TP_ADD_TC(tp, numbers_in_messages);
	ATF_TP_ADD_TC(tp, orders_in_another_language);
	return atf_no_error();
}
