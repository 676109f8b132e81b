/* A PowerPC process. */
#include <asm/ucontext.h>

#include "process/process.h"

/* No PowerPC has a shorter line in its caches. */
#define CACHE_LINE 16U

void
cpu_read_context(const void *context, struct trap *trap)
{
	const struct ucontext *saved = context;

	trap->pc = saved->uc_regs->mc_gregs[PT_NIP];
	trap->link = saved->uc_regs->mc_gregs[PT_LNK];
}

void
machine_sync(kld_addr_t address, size_t size)
{
	for (kld_addr_t line = address & -CACHE_LINE; line < address + size;
	     line += CACHE_LINE)
		__asm__ volatile("dcbst 0,%0; sync; icbi 0,%0"
				 :
				 : "r"(line)
				 : "memory");
	__asm__ volatile("sync; isync" ::: "memory");
}
