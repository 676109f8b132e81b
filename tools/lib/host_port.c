#include "lib/cli.h"
#include "lib/host_port.h"

/*
 * Freed blocks are kept for the next load, as a kernel's pools would keep
 * them. Else a repeated load would time the workstation's page faults.
 */
struct spare_block {
	struct spare_block *next;
};

/* A block has a whole power of two of bytes, and lies in the list for that. */
static unsigned
size_class(size_t size)
{
	size_t bits = (size - 1) | (sizeof(struct spare_block) - 1);

	return SIZE_CLASSES - (unsigned)__builtin_clzl(bits);
}

static void *
take_block(void *cookie, size_t size)
{
	unsigned class = size_class(size);
	struct spare_block **list = ((struct host_port *)cookie)->spare, *block;

	if (class == SIZE_CLASSES)
		return NULL;
	if ((block = list[class]) == NULL)
		return malloc((size_t)1 << class);
	list[class] = block->next;
	return block;
}

static void
keep_block(void *cookie, void *memory, size_t size)
{
	struct spare_block **list =
	    &((struct host_port *)cookie)->spare[size_class(size)];
	struct spare_block *block = memory;

	block->next = *list;
	*list = block;
}

/* The user has chosen the place. */
static int
map_at_base(void *cookie, struct kld_memory *memory, kld_addr_t low,
    kld_addr_t high)
{
	const struct host_port *host = cookie;
	kld_addr_t base = host->base;

	memory->address = base + (-base % host->port.page_size);
	if (memory->address < base || memory->address < low ||
	    memory->address > high || memory->size - 1 > high - memory->address)
		return KLD_ENOMEM;
	memory->bytes = take_block(cookie, memory->size);
	return memory->bytes != NULL ? 0 : KLD_ENOMEM;
}

static void
unmap(void *cookie, const struct kld_memory *memory)
{
	keep_block(cookie, memory->bytes, memory->size);
}

static void
print(void *cookie, const char *text, size_t size)
{
	if (cookie == NULL || !((struct host_port *)cookie)->quiet)
		fwrite(text, 1, size, stderr);
}

void
host_port_init(struct host_port *host)
{
	*host = (struct host_port){
		.port = { .cookie = host,
		    .alloc = take_block,
		    .free = keep_block,
		    .map = map_at_base,
		    .unmap = unmap,
		    .print = print,
		    .symbols = &host->no_symbols,
		    .page_size = HOST_PAGE_SIZE },
		.no_symbols = { .buckets = &host->bucket },
	};
}

void
host_port_fini(struct host_port *host)
{
	kld_release_buckets(&host->port);
	for (unsigned class = 0; class < SIZE_CLASSES; class ++) {
		while (host->spare[class] != NULL)
			free(take_block(host, (size_t)1 << class));
	}
}

static void *
plain_alloc(void *cookie __attribute__((unused)), size_t size)
{
	return malloc(size);
}

static void
plain_free(void *cookie __attribute__((unused)), void *memory,
    size_t size __attribute__((unused)))
{
	free(memory);
}

const struct kld_port reading_port = { .alloc = plain_alloc,
	.free = plain_free,
	.print = print };
