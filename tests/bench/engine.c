/* The port of an engine. It uses only what every release has. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <kobj/loader.h>

#include "engine.h"

#define PAGE 4096UL

static char *const *kernel_names;
static size_t kernel_count, in_use, peak;
static kld_addr_t module_base;
static unsigned char *fresh;
static struct kld_table table;
static struct kld_port port;

static void *
take(size_t size, size_t align)
{
	fresh += -(uintptr_t)fresh % align + size;
	return fresh - size;
}

/* Buckets that the loader adds to the table outlast a round. */
static void *
alloc(void *cookie, size_t size)
{
	if (cookie != NULL)
		return malloc(size);
	if ((in_use += size) > peak)
		peak = in_use;
	return take(size, 16);
}

static void
release(void *cookie __attribute__((unused)),
    void *memory __attribute__((unused)), size_t size)
{
	in_use -= size;
}

static int
map(void *cookie __attribute__((unused)), struct kld_memory *memory,
    kld_addr_t low __attribute__((unused)),
    kld_addr_t high __attribute__((unused)))
{
	memory->bytes = take(memory->size, PAGE);
	memory->address = module_base;
	return 0;
}

static void
unmap(void *cookie __attribute__((unused)),
    const struct kld_memory *memory __attribute__((unused)))
{
}

static void
print(void *cookie __attribute__((unused)), const char *text, size_t size)
{
	fwrite(text, 1, size, stderr);
}

static struct kld_definition
definition_of(size_t index)
{
	return (
	    struct kld_definition){ .address = module_base - 16 * (index + 1),
		.flags = KLD_FUNCTION };
}

static int
by_name(const void *name, const void *entry)
{
	return strcmp(name, *(char *const *)entry);
}

static bool
resolve(void *cookie __attribute__((unused)), const char *name,
    struct kld_definition *found)
{
	char *const *entry = bsearch(name, kernel_names, kernel_count,
	    sizeof(*kernel_names), by_name);

	if (entry != NULL)
		*found = definition_of((size_t)(entry - kernel_names));
	return entry != NULL;
}

static void
boot(char *const *names, size_t count, unsigned long base, unsigned features,
    enum lookup lookup)
{
	size_t buckets = lookup == SIZED_TABLE ? 32768 : 64;
	struct kld_definition *symbols = calloc(count, sizeof(*symbols));

	kernel_names = names;
	kernel_count = count;
	module_base = base;
	table = (struct kld_table){ .mask = buckets - 1,
		.buckets = calloc(buckets, sizeof(struct kld_node *)) };
	port = (struct kld_port){ &port, alloc, release, map, unmap,
		.print = print, .symbols = &table,
		.resolve = lookup == BINARY_SEARCH ? resolve : NULL,
		.page_size = PAGE, .features = features };
	for (size_t i = 0; lookup != BINARY_SEARCH && i < count; i++) {
		symbols[i] = definition_of(i);
		kld_define(&table, &symbols[i], names[i]);
	}
	/* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the table has them. */
}

/* The first round has no such memory, and takes its tables from malloc(). */
static void
give_memory(unsigned char *memory)
{
	port.cookie = fresh == NULL ? &port : NULL;
	fresh = memory;
}

static int
read_file(void *file, void *buffer, size_t size, size_t offset)
{
	memcpy(buffer, (const char *)file + offset, size);
	return 0;
}

static size_t
load(const void *file, size_t size, bool by_hook)
{
	const struct kld_request request = { .name = "module",
		.source = { by_hook ? NULL : file, read_file, (void *)file,
		    size } };
	struct kld_object *object;

	in_use = 0;
	peak = 1;
	if (kld_load(&port, &request, &object) != 0 || kld_affix(object) != 0)
		return 0;
	kld_unload(object);
	return peak;
}

__attribute__((visibility("default")))
const struct engine engine = { boot, give_memory, load };
