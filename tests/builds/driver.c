/*
 * A port around any build of the loader. Each block of memory ends at a page
 * that faults, since this program cannot have a sanitizer's runtime.
 *
 * usage: driver MUTATIONS FILE...
 *
 * It prints a hash of each file's image, or the loader's message. Then it loads
 * so many damaged copies, of which it only counts those that load.
 */
#include <sys/mman.h>

#include <assert.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <kobj/features.h>
#include <kobj/loader.h>

#define PAGE	  4096UL
#define BASE	  0x10000000UL
#define FAR	  0x70000001UL
#define MOST_SIZE (1UL << 21)

static size_t in_use;
static bool is_quiet;

static size_t
pages_for(size_t size)
{
	return (size + PAGE - 1) / PAGE * PAGE;
}

static void *
alloc(void *cookie __attribute__((unused)), size_t size)
{
	unsigned char *pages;

	if (size > 4 * MOST_SIZE)
		return NULL;
	pages = mmap(NULL, pages_for(size) + PAGE, PROT_READ | PROT_WRITE,
	    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (pages == MAP_FAILED ||
	    mprotect(pages + pages_for(size), PAGE, PROT_NONE) != 0)
		err(1, "mmap");
	in_use += size;
	size = (size + sizeof(void *) - 1) & -sizeof(void *);
	return memset(pages + pages_for(size) - size, 0xa5, size);
}

static void
release(void *cookie __attribute__((unused)), void *memory, size_t size)
{
	in_use -= size;
	munmap((char *)memory - (uintptr_t)memory % PAGE,
	    pages_for(size) + PAGE);
}

static int
map(void *cookie, struct kld_memory *memory,
    kld_addr_t low __attribute__((unused)),
    kld_addr_t high __attribute__((unused)))
{
	memory->address = BASE;
	memory->bytes = alloc(cookie, memory->size);
	return memory->bytes == NULL ? KLD_ENOMEM : 0;
}

static void
unmap(void *cookie, const struct kld_memory *memory)
{
	release(cookie, memory->bytes, memory->size);
}

static void
print(void *cookie __attribute__((unused)), const char *text, size_t size)
{
	if (!is_quiet)
		fwrite(text, 1, size, stdout);
}

/* A name that begins with "far" needs a stub. Each function is Thumb's. */
static bool
resolve(void *cookie __attribute__((unused)), const char *name,
    struct kld_definition *found)
{
	const bool thumb = !strcmp(TARGET, "arm");

	if (strncmp(name, "far", 3) != 0 && strncmp(name, "__aeabi", 7) != 0 &&
	    strncmp(name, "near", 4) != 0)
		return false;
	found->address = (*name == 'f' ? FAR : BASE - 0xffff) - !thumb +
	    16 * (kld_hash(name) % 256);
	found->flags = KLD_FUNCTION;
	return true;
}

static int
read_part(void *bytes, void *buffer, size_t size, size_t offset)
{
	memcpy(buffer, (char *)bytes + offset, size);
	return 0;
}

static uint32_t
hash_image(const struct kld_object *object)
{
	uint32_t hash = 0;

	for (unsigned i = 0; i < KLD_SEGMENTS; i++) {
		struct kld_memory memory = kld_segment(object, i);

		for (size_t at = 0; at < memory.size; at++)
			hash = hash * 16777619 + memory.bytes[at] + 1;
	}
	return hash;
}

static bool
load(const char *path, unsigned char *bytes, size_t size, bool by_hook)
{
	static struct kld_node *buckets[4];
	static struct kld_table table = { .buckets = buckets, .mask = 3 };
	const struct kld_port port = { NULL, alloc, release, map, unmap,
		.print = print, .symbols = &table, .resolve = resolve,
		.page_size = 8,
		.features = strcmp(TARGET, "arm") ? 0 : KLD_ARMV7M,
		.limits.memory_size = MOST_SIZE };
	const struct kld_request request = { .name = path,
		.source = { .memory = by_hook ? NULL : bytes,
		    .read = read_part,
		    .cookie = bytes,
		    .size = size } };
	struct kld_object *object;
	bool loaded = kld_load(&port, &request, &object) == 0 &&
	    kld_affix(object) == 0;

	if (loaded && !is_quiet)
		printf("%s: %08x\n", path, (unsigned)hash_image(object));
	if (loaded)
		kld_unload(object);
	assert(in_use == 0);
	return loaded;
}

/*
 * Tables are made of small numbers, so damage is often a small or extreme one.
 */
static void
damage(unsigned char *bytes, size_t size)
{
	static const uint32_t edges[] = { 0, 1, 0xffff, 0x40000000, 0x7fffffff,
		0x80000000, 0xfffffff0, 0xffffffff };
	static unsigned short seed[3] = { 1, 2, 3 };

	for (long count = 1 + nrand48(seed) % 3; count > 0; count--) {
		size_t at = (size_t)nrand48(seed) % (size - 4);
		long choice = nrand48(seed);

		if (choice % 3 == 0)
			memcpy(bytes + at / 4 * 4, &edges[choice / 3 % 8], 4);
		else if (choice % 3 == 1)
			bytes[at] ^= (unsigned char)(1 << choice / 3 % 8);
		else
			bytes[at] = (unsigned char)(choice / 3 % 32);
	}
}

static void
try_file(const char *path, long mutations)
{
	static unsigned char original[MOST_SIZE];
	FILE *file = fopen(path, "rb");
	unsigned char *copy;
	long loads = 0;
	size_t size;

	if (file == NULL)
		err(1, "%s", path);
	size = fread(original, 1, sizeof(original), file);
	fclose(file);
	copy = memcpy(alloc(NULL, size), original, size);
	in_use = 0;
	is_quiet = false;
	load(path, copy, size, false);
	load(path, copy, size, true);
	is_quiet = true;
	for (long i = 0; i < mutations; i++) {
		damage(memcpy(copy, original, size), size);
		loads += load(path, copy, size, i % 2);
	}
	if (mutations != 0)
		printf("%s: %ld damaged copies loaded\n", path, loads);
}

int
main(int argc, char **argv)
{
	for (int i = 2; i < argc; i++)
		try_file(argv[i], strtol(argv[1], NULL, 10));
	return 0;
}
