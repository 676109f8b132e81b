/* A PA-RISC process. */
#include <asm/sigcontext.h>
#include <asm/signal.h>

#include "process/process.h"

#define RETURN_REGISTER	 2
#define PRIVILEGE_BITS	 3UL
#define LEAST_CACHE_LINE 16U

/* Linux's headers for this CPU lack this. Only its start is needed. */
struct ucontext {
	unsigned long uc_flags;
	struct ucontext *uc_link;
	stack_t uc_stack;
	struct sigcontext uc_mcontext;
};

void
cpu_read_context(const void *context, struct trap *trap)
{
	const struct ucontext *saved = context;

	trap->pc = saved->uc_mcontext.sc_iaoq[0] & ~PRIVILEGE_BITS;
	trap->link = saved->uc_mcontext.sc_gr[RETURN_REGISTER] &
	    ~PRIVILEGE_BITS;
}

void
machine_sync(kld_addr_t address, size_t size)
{
	for (kld_addr_t line = address & -LEAST_CACHE_LINE;
	     line < address + size; line += LEAST_CACHE_LINE)
		__asm__ volatile("fdc 0(%0)\n\tsync\n\tfic 0(%%sr4, %0)\n\tsync"
				 :
				 : "r"(line)
				 : "memory");
}
