/* A MIPS process, of either width. */
#include <asm/cachectl.h>
#include <asm/sigcontext.h>
#include <asm/signal.h>
#include <asm/ucontext.h>

#include "process/process.h"

#define RETURN_REGISTER 31

void
cpu_read_context(const void *context, struct trap *trap)
{
	const struct ucontext *saved = context;

	trap->pc = (kld_addr_t)saved->uc_mcontext.sc_pc;
	trap->link = (kld_addr_t)saved->uc_mcontext.sc_regs[RETURN_REGISTER];
}

void
machine_sync(kld_addr_t address, size_t size)
{
	SYSCALL(cacheflush, (long)address, (long)size, BCACHE);
}
