/* A SPARC process, of either width. */
#include "process/process.h"

/* A handler's third argument leads to the registers as a trap saved them. */
struct context {
#ifdef __arch64__
	char siginfo[128];
	unsigned long globals[8], outs[8], state, pc;
#else
	unsigned long state, pc, next_pc, y, globals[8], outs[8];
#endif
};

void
cpu_read_context(const void *context, struct trap *trap)
{
	const struct context *saved = context;

	trap->pc = saved->pc;
	trap->link = saved->outs[7];
}

/* A FLUSH covers a doubleword. */
void
machine_sync(kld_addr_t address, size_t size)
{
	for (kld_addr_t at = address & ~7UL; at < address + size; at += 8)
		__asm__ volatile("flush %0" : : "r"(at) : "memory");
}
