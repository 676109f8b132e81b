#include "lib/cli.h"
#include "lib/ledger.h"

/* Each block of an arena begins with a pointer and a size. */
#define HEADER_SIZE	   (2 * sizeof(void *))
#define NARROW_HEADER_SIZE 8U

struct ledger_block {
	size_t size, narrow_size;
	size_t first_event;
	max_align_t contents[];
};

static void
note(struct ledger *ledger, struct ledger_block *block)
{
	if (ledger->count == ledger->room)
		ledger->events = ereallocarray(ledger->events,
		    ledger->room = 2 * ledger->room + 64,
		    sizeof(struct ledger_block *));
	ledger->events[ledger->count++] = block;
}

static void *
take(void *cookie, size_t size)
{
	struct ledger *ledger = cookie;
	struct ledger_block *block = ecalloc(1, sizeof(*block) + size);

	block->size = size;
	block->narrow_size = size - HEADER_SIZE + NARROW_HEADER_SIZE;
	block->first_event = ledger->count;
	note(ledger, block);
	return block->contents;
}

static void
give_back(void *cookie, void *memory, size_t size)
{
	(void)size;
	note(cookie,
	    (void *)((char *)memory - offsetof(struct ledger_block, contents)));
}

static void
unmap(void *cookie, const struct kld_memory *memory)
{
	struct ledger *ledger = cookie;

	if (ledger->before_unmap != NULL)
		ledger->before_unmap(ledger);
	ledger->unmap(cookie, memory);
}

void
ledger_open(struct ledger *ledger, const struct host_port *model,
    unsigned word_size)
{
	struct kld_port *port = &ledger->host.port;

	*ledger = (struct ledger){ .host = { .port = model->port,
				       .base = model->base,
				       .quiet = model->quiet },
		.is_narrow = word_size < sizeof(void *),
		.unmap = model->port.unmap };
	port->cookie = ledger;
	port->alloc = take;
	port->free = give_back;
	port->unmap = unmap;
}

/* A block's first event comes before its other, so this goes backwards. */
void
ledger_close(struct ledger *ledger)
{
	host_port_fini(&ledger->host);
	while (ledger->count-- > 0) {
		if (ledger->events[ledger->count]->first_event == ledger->count)
			free(ledger->events[ledger->count]);
	}
	free(ledger->events);
}

static bool
holds(const struct ledger_block *block, const void *address)
{
	return block != NULL &&
	    (uintptr_t)address - (uintptr_t)block->contents < block->size;
}

/* Records of a list mostly lie in the same block as the one before. */
static struct ledger_block *
find(struct ledger *ledger, const void *address)
{
	for (size_t i = 0; !holds(ledger->latest_found, address); i++) {
		if (i == ledger->count)
			return NULL;
		ledger->latest_found = ledger->events[i];
	}
	return ledger->latest_found;
}

void
ledger_label(struct ledger *ledger, const void *address, size_t size,
    size_t narrow_size)
{
	struct ledger_block *block = address ? find(ledger, address) : NULL;

	if (block != NULL)
		block->narrow_size = NARROW_HEADER_SIZE +
		    (block->size - HEADER_SIZE) / size * narrow_size;
}

void
ledger_label_head(struct ledger *ledger, const void *address, size_t size,
    size_t narrow_size)
{
	struct ledger_block *block = find(ledger, address);

	if (block != NULL)
		block->narrow_size = block->size - HEADER_SIZE - size +
		    NARROW_HEADER_SIZE + narrow_size;
}

size_t
ledger_balance(const struct ledger *ledger, size_t *peak)
{
	size_t balance = 0;

	*peak = 0;
	for (size_t i = 0; i < ledger->count; i++) {
		const struct ledger_block *block = ledger->events[i];
		size_t size = ledger->is_narrow ? block->narrow_size :
						  block->size;

		if (block->first_event != i)
			balance -= size;
		else if ((balance += size) > *peak)
			*peak = balance;
	}
	return balance;
}
