/* An Alpha process. */
#include <asm/sigcontext.h>
#include <asm/signal.h>

#include "process/process.h"

#define RETURN_ADDRESS 26

/* Linux's headers do not give this. */
struct context {
	unsigned long flags, link, old_mask;
	stack_t stack;
	struct sigcontext registers;
};

void
cpu_read_context(const void *context, struct trap *trap)
{
	const struct context *saved = context;

	trap->pc = (kld_addr_t)saved->registers.sc_pc;
	trap->link = (kld_addr_t)saved->registers.sc_regs[RETURN_ADDRESS];
}

/* IMB discards the whole instruction cache. */
void
machine_sync(kld_addr_t address, size_t size)
{
	(void)address;
	(void)size;
	__asm__ volatile("imb" : : : "memory");
}
