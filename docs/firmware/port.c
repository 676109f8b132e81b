/* The loader's port to a Cortex-M. It also counts the bytes of its tables. */
#include <malloc.h>
#include <unistd.h>

#include <kobj/description.h>

#include "port.h"

size_t table_bytes, most_table_bytes;

static void *
alloc(void *cookie, size_t size)
{
	void *block = malloc(size);

	if (block != NULL && (table_bytes += size) > most_table_bytes)
		most_table_bytes = table_bytes;
	return block;
}

static void
release(void *cookie, void *block, size_t size)
{
	table_bytes -= size;
	free(block);
}

/* A board with ITCM would choose a heap by the segment. */
static int
map_segment(void *cookie, struct kld_memory *memory, enum kld_segment segment,
    size_t align)
{
	memory->bytes = memalign(align, memory->size);
	memory->address = (kld_addr_t)memory->bytes;
	return memory->bytes != NULL ? 0 : KLD_ENOMEM;
}

static void
unmap(void *cookie, const struct kld_memory *memory)
{
	free(memory->bytes);
}

/* A Cortex-M7 must also clean its data cache and invalidate its other one. */
static void
sync_text(void *cookie, const struct kld_memory *text)
{
	__asm__ volatile("dsb; isb" ::: "memory");
}

static void
print(void *cookie, const char *text, size_t size)
{
	write(STDERR_FILENO, text, size);
}

const struct kld_port port = {
	.alloc = alloc,
	.free = release,
	.map_segment = map_segment,
	.unmap = unmap,
	.sync = sync_text,
	.print = print,
	.scope = &kld_kernel_exports.scope,
	.page_size = 4,
};

KLD_DESCRIBE(.page_size = 4, .flags = LOAD_FLAGS);
