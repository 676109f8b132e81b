/* Run the loader, and check that its map is a sound layout. */
#include <inttypes.h>
#include <string.h>

#include "lib/cli.h"
#include "model.h"

#define IMAGE_FILE "image"
#define PAGE_SIZE  4096

uint64_t
wrap(const struct trial *t, uint64_t address)
{
	return t->object.wide ? address : (uint32_t)address;
}

uint64_t
linked_offset(const struct trial *t, unsigned section, uint64_t offset)
{
	return t->model->moved ? t->model->moved(t, section, offset) : offset;
}

uint64_t
place_of(const struct trial *t, const struct relocation *r)
{
	return t->section_addresses[r->section] +
	    linked_offset(t, r->section, r->offset);
}

size_t
offset_of(const struct trial *t, uint64_t address, size_t size)
{
	uint64_t offset = wrap(t, address) - t->base;

	if (offset > t->size || size > t->size - offset)
		mismatch(t, "%#" PRIx64 " is outside the image", address);
	return offset;
}

size_t
vouch(const struct trial *t, uint64_t address, size_t size)
{
	size_t offset = offset_of(t, address, size);

	memset(t->followed + offset, 0xff, size);
	return offset;
}

static bool
has_symbol_of_type(const struct object *o, unsigned type)
{
	for (unsigned i = 1; i < o->symbols; i++)
		if (symbol_type(o, i) == type)
			return true;
	return false;
}

static bool
linker_overflows_got(const struct trial *t)
{
	const char *complaint = run((const char *[]){ t->model->linker, "-e0",
	    "--unresolved-symbols=ignore-all", "-o", IMAGE_FILE, OBJECT_FILE,
	    NULL });
	const char *truncated = complaint ?
	    strstr(complaint, "truncated to fit") :
	    NULL;

	return truncated != NULL && strstr(truncated, "_GOT") != NULL;
}

/* A refusal stands only if the object has the fault that it names. */
static noreturn void
judge_refusal(const struct trial *t, const char *complaint)
{
	if (strstr(complaint, "thread-local") != NULL &&
	    has_symbol_of_type(&t->object, STT_TLS))
		verdict(t, "refused-tls");
	if (strstr(complaint, "IFUNC") != NULL &&
	    has_symbol_of_type(&t->object, STT_GNU_IFUNC))
		verdict(t, "refused-ifunc");
	if (strstr(complaint, "the GOT is too large") != NULL &&
	    linker_overflows_got(t))
		verdict(t, "refused-got");
	mismatch(t, "kobj link failed: %s", complaint);
}

static void
claim(struct trial *t, uint64_t address, size_t size, enum owner owner)
{
	unsigned char *owners = t->owners + offset_of(t, address, size);

	for (size_t i = 0; i < size; i++) {
		if (owners[i] != PADDING)
			mismatch(t, "rows overlap at %#" PRIx64, address + i);
		owners[i] = (unsigned char)owner;
	}
}

static void
read_row(struct trial *t, char *row)
{
	const struct object *o = &t->object;
	char *rest = row + strcspn(row, "\t");
	uint64_t address = strtoull(rest, &rest, 16);
	uint64_t size = strtoull(rest, &rest, 16);

	if (strncmp(row, "stub\t", strlen("stub\t")) == 0) {
		claim(t, address, size, IN_STUB);
		return;
	}
	unsigned section = (unsigned)strtoul(rest, NULL, 10);
	if (section >= o->sections || !is_allocated(o, section) ||
	    size != linked_offset(t, section, SECTION(o, section, sh_size)))
		mismatch(t, "the object has no such section: %s", row);
	uint64_t alignment = SECTION(o, section, sh_addralign);
	if (alignment > 1 && address % alignment != 0)
		mismatch(t, "misaligned: %s", row);
	if (size != 0)
		claim(t, address, size, IN_SECTION);
	t->section_addresses[section] = address;
}

/* Every section is there, and none shares a page with other permissions. */
static void
check_pages(const struct trial *t)
{
	const struct object *o = &t->object;
	uint64_t *pages = ecalloc(t->size / PAGE_SIZE + 1, sizeof(*pages));

	for (unsigned i = 1; i < o->sections; i++) {
		uint64_t size = linked_offset(t, i, SECTION(o, i, sh_size));
		uint64_t flags = SECTION(o, i, sh_flags) &
		    (SHF_ALLOC | SHF_EXECINSTR);

		if (!is_allocated(o, i))
			continue;
		if (is_writable(o, i))
			flags |= SHF_WRITE;
		if (t->section_addresses[i] == 0)
			mismatch(t, "%s has no row", section_name(o, i));
		if (size == 0)
			continue;
		size_t start = offset_of(t, t->section_addresses[i], size);
		for (size_t page = start / PAGE_SIZE;
		     page * PAGE_SIZE < start + size; page++) {
			if (pages[page] != 0 && pages[page] != flags)
				mismatch(t, "%s is in a page of another kind",
				    section_name(o, i));
			pages[page] = flags;
		}
	}
	free(pages);
}

void
run_loader(struct trial *t)
{
	const char *cpu = t->settings.armv4 ? "--cpu=armv4" : NULL;
	char base[32], *complaint;
	size_t size;

	if (t->settings.a53)
		cpu = "--cpu=cortex-a53";
	write_object(&t->object, OBJECT_FILE);
	snprintf(base, sizeof(base), "%#" PRIx64, t->base);
	if (t->settings.prelink && (complaint = prelink_object()) != NULL)
		judge_refusal(t, complaint);
	complaint = run((const char *[]){ "kobj", "link", "--base", base,
	    "--kernel", KERNEL_FILE, "--kernel-isa=arm", "--output", IMAGE_FILE,
	    t->settings.prelink ? PRELINKED_FILE : OBJECT_FILE, cpu, NULL });
	if (complaint != NULL)
		judge_refusal(t, complaint);

	t->image = slurp(IMAGE_FILE, &t->size);
	t->owners = ecalloc(t->size, 1);
	t->followed = ecalloc(t->size, 1);
	t->section_addresses = ecalloc(t->object.sections, sizeof(uint64_t));
	char *map = (char *)slurp(OUTPUT_FILE, &size);
	if (t->settings.prelink)
		map = original_map(t, map);
	for (char *row = strtok(map, "\n"); row; row = strtok(NULL, "\n"))
		read_row(t, row);
	free(map);
	check_pages(t);
}
