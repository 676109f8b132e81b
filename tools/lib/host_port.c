#include "lib/cli.h"
#include "lib/host_port.h"

/*
 * Freed blocks are kept for the next load, as a kernel's pools would keep
 * them. Else a repeated load would time the workstation's page faults.
 */
struct spare_block {
	struct spare_block *next;
	size_t size;
};

static void *
take_block(void *cookie, size_t size)
{
	struct spare_block **link = &((struct host_port *)cookie)->spare,
			   *block;

	while ((block = *link) != NULL && block->size != size)
		link = &block->next;
	if (block == NULL)
		return malloc(size < sizeof(*block) ? sizeof(*block) : size);
	*link = block->next;
	return block;
}

static void
keep_block(void *cookie, void *memory, size_t size)
{
	struct host_port *host = cookie;
	struct spare_block *block = memory;

	*block = (struct spare_block){ host->spare, size };
	host->spare = block;
}

/* The user has chosen the place. */
static int
map_at_base(void *cookie, struct kld_memory *memory, kld_addr_t low,
    kld_addr_t high)
{
	kld_addr_t base = ((struct host_port *)cookie)->base;

	memory->address = base + (-base % HOST_PAGE_SIZE);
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
		.no_symbols = { &host->bucket, 0 },
	};
}

void
host_port_fini(struct host_port *host)
{
	while (host->spare != NULL)
		free(take_block(host, host->spare->size));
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
