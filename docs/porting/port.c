/* A whole port. The kernel here is a process, so that you can run it. */
#include <sys/mman.h>

#include <stdio.h>
#include <stdlib.h>

#include <kobj/loader.h>

static void *
alloc(void *cookie, size_t size)
{
	return malloc(size);
}

static void
release(void *cookie, void *pointer, size_t size)
{
	free(pointer);
}

static int
map(void *cookie, struct kld_memory *memory, kld_addr_t low, kld_addr_t high)
{
	memory->bytes = mmap(NULL, memory->size, PROT_READ | PROT_WRITE,
	    MAP_PRIVATE | MAP_ANON, -1, 0);
	memory->address = (kld_addr_t)memory->bytes;
	return memory->bytes == MAP_FAILED ? KLD_ENOMEM : 0;
}

static void
unmap(void *cookie, const struct kld_memory *memory)
{
	munmap(memory->bytes, memory->size);
}

static void
sync_caches(void *cookie, const struct kld_memory *text)
{
	char *start = (char *)text->bytes;

	__builtin___clear_cache(start, start + text->size);
}

static int
protect(void *cookie, const struct kld_memory *memory, enum kld_access access)
{
	int rights = PROT_READ | (access == KLD_READ_EXECUTE ? PROT_EXEC : 0);

	return mprotect(memory->bytes, memory->size, rights) ? KLD_ENOMEM : 0;
}

static void
print(void *cookie, const char *text, size_t size)
{
	fwrite(text, 1, size, stderr);
}

static struct kld_node *buckets[64];
static struct kld_table symbols = { buckets, 64 - 1 };

const struct kld_port port = {
	.alloc = alloc,
	.free = release,
	.map = map,
	.unmap = unmap,
	.sync = sync_caches,
	.protect = protect,
	.print = print,
	.symbols = &symbols,
	.page_size = 4096,
};
