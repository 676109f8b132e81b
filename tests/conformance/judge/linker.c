/* Have a linker put the same object at the same addresses, and compare. */
#include <inttypes.h>
#include <string.h>

#include "lib/cli.h"
#include "model.h"

#define PLAIN_FILE  "plain.o"
#define SCRIPT_FILE "script.ld"
#define LINKED_FILE "linked"
#define NAME_FORMAT ".s%05u"
#define NAME_SIZE   sizeof(".s65535")

/* Imports become absolute symbols, which unlike a script's can be Thumb. */
static void
define_imports(struct trial *t)
{
	const struct object *o = &t->object;

	for (unsigned i = 1; i < o->symbols; i++) {
		const struct symbol *s = &t->symbols[i];

		/* ld would define __ehdr_start, but a module has no header. */
		if (!s->imported &&
		    !(s->absent && !strcmp(symbol_name(o, i), "__ehdr_start")))
			continue;
		SET_SYMBOL(o, i, st_shndx, SHN_ABS);
		SET_SYMBOL(o, i, st_value, s->address);
		SET_SYMBOL(o, i, st_info,
		    ELF32_ST_INFO(STB_GLOBAL, s->function ? STT_FUNC : 0));
	}
}

/*
 * Linkers merge strings, edit unwinding tables and join sections of one
 * name. They leave a plain section with a name of its own as it is.
 */
static void
make_sections_plain(struct object *o)
{
	unsigned table = (unsigned)GET(o, Ehdr, o->bytes, e_shstrndx);
	size_t start = o->size, used = SECTION(o, table, sh_size);

	o->bytes = ereallocarray(o->bytes,
	    start + used + o->sections * NAME_SIZE, 1);
	memcpy(o->bytes + start, section_bytes(o, table), used);
	for (unsigned i = 1; i < o->sections; i++) {
		if (!is_allocated(o, i))
			continue;
		snprintf((char *)o->bytes + start + used, NAME_SIZE,
		    NAME_FORMAT, (uint16_t)i);
		SET_SECTION(o, i, sh_name, used);
		used += NAME_SIZE;
		uint64_t flags = SECTION(o, i, sh_flags) &
		    (SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR | SHF_GROUP);
		SET_SECTION(o, i, sh_flags, flags);
		if (SECTION(o, i, sh_type) != SHT_NOBITS)
			SET_SECTION(o, i, sh_type, SHT_PROGBITS);
		SET_SECTION(o, i, sh_addr, 0);
		SET_SECTION(o, i, sh_link, 0);
		SET_SECTION(o, i, sh_entsize, 0);
	}
	SET_SECTION(o, table, sh_offset, start);
	SET_SECTION(o, table, sh_size, used);
	o->size = start + used;
}

/* On MIPS, ld takes a symbol's 32 bits as signed, but not a script's. */
static uint64_t
for_script(const struct trial *t, uint64_t address)
{
	if (t->object.machine == EM_MIPS && !t->object.wide)
		return sign_extend(address, 32);
	return address;
}

static void
write_script(const struct trial *t)
{
	FILE *script = fopen(SCRIPT_FILE, "w");

	if (script == NULL)
		err(1, SCRIPT_FILE);
	fputs("SECTIONS {\n", script);
	for (unsigned i = 1; i < t->object.sections; i++) {
		const char *name = section_name(&t->object, i);

		if (is_allocated(&t->object, i))
			fprintf(script, "%s %#" PRIx64 " : { *(%s) }\n", name,
			    for_script(t, t->section_addresses[i]), name);
	}
	/* Whatever the linker makes for itself goes out of the way. */
	fprintf(script,
	    ".own %#" PRIx64 " : { *(.got*) BYTE(0) }\n"
	    ".own.rel : { *(.rel.dyn) }\n}\n",
	    for_script(t,
		t->linker_got ? t->linker_got : t->base + t->size + 0x10000));
	if (fclose(script) != 0)
		err(1, SCRIPT_FILE);
}

/*
 * The Arm ABIs send a call to an absent weak symbol to the next instruction.
 * lld does just that, where GNU ld writes a NOP.
 */
static bool
calls_for_lld(const struct trial *t)
{
	if (t->object.machine != EM_ARM && t->object.machine != EM_AARCH64)
		return false;
	for (size_t i = 0; i < t->relocation_count; i++) {
		const struct relocation *r = &t->relocations[i];

		if (t->symbols[r->symbol].absent && is_branch(t, r))
			return true;
	}
	return false;
}

static void
run_linker(const struct trial *t, bool lld)
{
	const char *argv[20] = { lld ? "ld.lld-19" : t->model->linker,
		t->object.big ? "-EB" : "-EL", "--no-relax", "-O0", "-e0", "-s",
		"-T", SCRIPT_FILE, "-o", LINKED_FILE, PLAIN_FILE };
	const char **next = argv;

	while (*next != NULL)
		next++;
	if (lld)
		*next++ = "--threads=1";
	if (t->object.machine == EM_ARM)
		*next++ = "--target2=rel";
	for (size_t i = 0; !lld && i < COUNT_OF(t->model->linker_flags); i++) {
		if (t->model->linker_flags[i] != NULL)
			*next++ = t->model->linker_flags[i];
	}
	if (t->settings.be8)
		*next++ = "--be8";
	if (t->settings.armv4)
		*next = "--fix-v4bx";

	const char *complaint = run(argv);
	if (complaint != NULL)
		mismatch(t, "the linker failed: %s", complaint);
}

/* The linker's sections as one image, in which padding and bss are zero. */
static unsigned char *
read_linked_image(const struct trial *t)
{
	unsigned char *image = ecalloc(t->size, 1);
	struct object linked;

	read_object(&linked, LINKED_FILE);
	for (unsigned i = 1; i < linked.sections; i++) {
		uint64_t address = SECTION(&linked, i, sh_addr);
		size_t size = SECTION(&linked, i, sh_size);

		if (size != 0 && is_allocated(&linked, i) &&
		    SECTION(&linked, i, sh_type) != SHT_NOBITS &&
		    strncmp(section_name(&linked, i), ".own", strlen(".own")) !=
			0)
			memcpy(image + offset_of(t, address, size),
			    section_bytes(&linked, i), size);
	}
	free(linked.bytes);
	return image;
}

void
compare_with_linker(struct trial *t)
{
	bool lld = t->settings.lld || calls_for_lld(t);

	define_imports(t);
	make_sections_plain(&t->object);
	write_object(&t->object, PLAIN_FILE);
	write_script(t);
	run_linker(t, lld);

	unsigned char *expected = read_linked_image(t);
	for (size_t i = 0; i < t->size; i++)
		if ((t->image[i] ^ expected[i]) & ~t->followed[i])
			mismatch(t,
			    "at %#" PRIx64 " kobj has %02x, %s has %02x",
			    t->base + i, t->image[i], lld ? "lld" : "ld",
			    expected[i]);
	free(expected);
}
