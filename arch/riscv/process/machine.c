/* A RISC-V process, of either width. */
#include <asm/mman.h>
#include <asm/sigcontext.h>
#include <asm/signal.h>
#include <asm/ucontext.h>

#include "process/process.h"

void
cpu_read_context(const void *context, struct trap *trap)
{
	const struct ucontext *saved = context;

	trap->pc = saved->uc_mcontext.sc_regs.pc;
	trap->link = saved->uc_mcontext.sc_regs.ra;
}

/* FENCE.I would serve only the core that the process is on just then. */
void
machine_sync(kld_addr_t address, size_t size)
{
	SYSCALL(riscv_flush_icache, (long)address, (long)(address + size));
}

#if __riscv_xlen == 64
void make_distant_sum(void);

/* Were it linked there, qemu-user would keep all that lies between for it. */
void
make_distant_sum(void)
{
	enum { PRIVATE = 2, ADD_A1_TO_A0 = 0x00b50533, RETURN = 0x00008067 };
	uint32_t *code = (uint32_t *)DISTANT_PAGE;

	if (SYSCALL(mmap, DISTANT_PAGE, PAGE_BYTES, PROT_READ | PROT_WRITE,
		PRIVATE | MAP_ANONYMOUS, -1, 0) != DISTANT_PAGE)
		process_fail("map its distant page");
	code[0] = ADD_A1_TO_A0;
	code[1] = RETURN;
	machine_sync(DISTANT_PAGE, PAGE_BYTES);
	machine_protect(DISTANT_PAGE, PAGE_BYTES, PAGE_TEXT);
}
#endif
