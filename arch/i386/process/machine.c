/* An i386 process. */
#include <asm/sigcontext.h>
#include <asm/signal.h>
#include <asm/ucontext.h>

#include "process/process.h"

void
cpu_read_context(const void *context, struct trap *trap)
{
	const struct ucontext *saved = context;

	trap->pc = saved->uc_mcontext.eip;
	if (is_on_stack(saved->uc_mcontext.esp))
		trap->link = *(const kld_addr_t *)saved->uc_mcontext.esp;
}

/* The CPU keeps its instruction cache coherent. */
void
machine_sync(kld_addr_t address, size_t size)
{
	(void)address;
	(void)size;
}
