/* An SH-4 process. */
#include <asm/cachectl.h>
#include <asm/sigcontext.h>
#include <asm/signal.h>

#include "process/process.h"

/* This is not Linux's ucontext: qemu-user gives the link a host's 64 bits. */
struct context {
	unsigned long flags, padding, link[2];
	stack_t stack;
	struct sigcontext registers;
};

void
cpu_read_context(const void *context, struct trap *trap)
{
	const struct context *saved = context;

	trap->pc = saved->registers.sc_pc;
	trap->link = saved->registers.sc_pr;
}

void
machine_sync(kld_addr_t address, size_t size)
{
	SYSCALL(cacheflush, (long)address, (long)size,
	    CACHEFLUSH_D_WB | CACHEFLUSH_I);
}
