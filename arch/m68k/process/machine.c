/* An m68k process. */
#include <asm/cachectl.h>
#include <asm/signal.h>

#include "process/process.h"

/* Linux installs no header for this. Here is how it begins. */
struct context {
	unsigned long flags, link;
	stack_t stack;
	int version;
	kld_addr_t data[8], address[7], sp, pc;
};

void
cpu_read_context(const void *context, struct trap *trap)
{
	const struct context *saved = context;

	trap->pc = saved->pc;
	if (is_on_stack(saved->sp))
		trap->link = *(const kld_addr_t *)saved->sp;
}

void
machine_sync(kld_addr_t address, size_t size)
{
	SYSCALL(cacheflush, (long)address, FLUSH_SCOPE_PAGE, FLUSH_CACHE_BOTH,
	    (long)size);
}
