/*
 * The table as C. It refers to each symbol by name, so the linker fills in the
 * addresses. A name appears only within strings, and its identifier in C is a
 * number, so it cannot clash with a keyword, a macro or a builtin function.
 */
#include <ctype.h>
#include <kobj/exports.h>
#include <string.h>

#include "exports.h"

#define NAMES_PER_BUCKET 2U
#define BUCKETS_PER_LINE 8U

static const char prologue[] =
    "/* A table of exports for kld_port.scope. kobj exports wrote it. */\n"
    "\n"
    "/*\n"
    " * The types below are made up, since only addresses are taken. With -flto\n"
    " * gcc warns of that, unless this file is read as a system header.\n"
    " */\n"
    "#if __INCLUDE_LEVEL__ == 0 && defined(__FILE_NAME__) && !defined(__clang__)\n"
    "#include __FILE_NAME__\n"
    "#else\n"
    "#if __INCLUDE_LEVEL__ != 0\n"
    "#pragma GCC system_header\n"
    "#endif\n"
    "\n"
    "#include <kobj/exports.h>\n"
    "\n"
    "/* Clang quotes an odd name for the assembler by itself. */\n"
    "#ifdef __clang__\n"
    "#define ODD_NAME(plain, quoted) plain\n"
    "#else\n"
    "#define ODD_NAME(plain, quoted) quoted\n"
    "#endif\n"
    "\n"
    "#ifdef __arm__\n"
    "#define UNTYPED KLD_FUNCTION_IF_EVEN\n"
    "#else\n"
    "#define UNTYPED 0U\n"
    "#endif\n"
    "\n";

/* A question mark could begin a trigraph. */
static void
put_character(unsigned char c, FILE *out)
{
	if (c > '~')
		fprintf(out, "\\%03o", c);
	else
		fprintf(out, "%s%c", strchr("\"\\?", c) ? "\\" : "", c);
}

static void
put_string(const char *name, FILE *out)
{
	putc('"', out);
	for (; *name != '\0'; name++)
		put_character((unsigned char)*name, out);
	putc('"', out);
}

/* This is a C string that holds the assembler's string for the name. */
static void
put_quoted_string(const char *name, FILE *out)
{
	fputs("\"\\\"", out);
	for (; *name != '\0'; name++) {
		if (*name == '"' || *name == '\\')
			put_character('\\', out);
		put_character((unsigned char)*name, out);
	}
	fputs("\\\"\"", out);
}

static bool
needs_quotes(const char *name)
{
	for (const char *next = name; *next != '\0'; next++) {
		unsigned char c = (unsigned char)*next;

		if (!isalpha(c) && c != '_' && c <= '~' &&
		    (next == name || (!isdigit(c) && c != '.' && c != '$')))
			return true;
	}
	return false;
}

struct prototype {
	const char *name, *result, *parameters;
};

/* With -flto, gcc compares these with its builtins, even in a system header. */
static const struct prototype *
prototype_of(const char *name)
{
	static const struct prototype prototypes[] = {
		{ "memcmp", "int", "(const void *, const void *, size_t)" },
		{ "memcpy", "void *", "(void *, const void *, size_t)" },
		{ "memmove", "void *", "(void *, const void *, size_t)" },
		{ "memset", "void *", "(void *, int, size_t)" },
		{ "strcmp", "int", "(const char *, const char *)" },
		{ "strlen", "size_t", "(const char *)" },
		{ NULL, "void", "(void)" },
	};
	const struct prototype *prototype = prototypes;

	while (prototype->name != NULL && strcmp(prototype->name, name) != 0)
		prototype++;
	return prototype;
}

static void
put_declaration(const struct export_name *export, size_t number, FILE *out)
{
	const struct prototype *type = prototype_of(export->name);

	if (export->kind == EXPORT_DATA)
		fprintf(out, "extern char kld_symbol_%zu[] __asm__(", number);
	else
		fprintf(out, "extern %s kld_symbol_%zu%s __asm__(",
		    type->result, number, type->parameters);
	if (needs_quotes(export->name)) {
		fputs("ODD_NAME(", out);
		put_string(export->name, out);
		fputs(", ", out);
		put_quoted_string(export->name, out);
		putc(')', out);
	} else {
		put_string(export->name, out);
	}
	fputs(");\n", out);
}

static void
put_entries(const struct export_list *list, uint32_t *buckets, uint32_t mask,
    FILE *out)
{
	static const char *const flags[] = { [EXPORT_FUNCTION] = "KLD_FUNCTION",
		[EXPORT_DATA] = "0U",
		[EXPORT_UNTYPED] = "UNTYPED" };

	fputs("\nstatic const struct kld_export_entry kld_entries[] = {\n",
	    out);
	for (uint32_t number = 1; number <= list->count; number++) {
		const struct export_name *export = &list->names[number - 1];
		uint32_t link = kld_link_export(buckets, mask, number,
		    kld_hash(export->name), 0);

		fputs("\t{ ", out);
		put_string(export->name, out);
		fprintf(out,
		    ", (kld_addr_t)kld_symbol_%u, KLD_EXPORT_LINK(%u, %s%s) },\n",
		    number, link >> KLD_EXPORT_FLAG_BITS, flags[export->kind],
		    export->is_weak ? " | KLD_WEAK" : "");
	}
	fputs("};\n", out);
}

void
write_exports(const struct export_list *list, FILE *out)
{
	uint32_t count = 1, *buckets;

	while (count < list->count / NAMES_PER_BUCKET)
		count *= 2;
	buckets = ecalloc(count, sizeof(*buckets));
	fputs(prologue, out);
	for (size_t i = 0; i < list->count; i++)
		put_declaration(&list->names[i], i + 1, out);
	put_entries(list, buckets, count - 1, out);
	fputs("\nstatic const uint32_t kld_buckets[] = {", out);
	for (uint32_t i = 0; i < count; i++)
		fprintf(out, "%s%u,", i % BUCKETS_PER_LINE ? " " : "\n\t",
		    buckets[i]);
	fprintf(out,
	    "\n};\n\n"
	    "__attribute__((used)) const struct kld_exports " TABLE_NAME
	    " = {\n"
	    "\t{ kld_find_export }, kld_entries, kld_buckets, %u\n"
	    "};\n\n#endif\n",
	    count - 1);
	free(buckets);
}
