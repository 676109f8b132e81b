/* Putting an exception into words. */
#include "common/cpu.h"

enum { UNDEFINED = 1, SUPERVISOR_CALL, PREFETCH_ABORT, DATA_ABORT, IRQ = 6 };

#define STATUS_THUMB 0x20U

static const char *
data_abort_cause(void)
{
	switch (CP15_READ("c5, c0, 0") & 0xf) {
	case 0x1:
	case 0x3:
		return "misaligned access";
	case 0xd:
	case 0xf:
		return "write to read-only memory";
	default:
		return "access to unmapped memory";
	}
}

void
cpu_trap(unsigned vector, kld_addr_t resume, uint32_t status, kld_addr_t link)
{
	struct trap trap = { .pc = resume - 4, .link = link & ~1UL };
	kld_addr_t address = CP15_READ("c6, c0, 0");

	switch (vector) {
	case IRQ:
		qemu_take_break();
		break;
	case DATA_ABORT:
		trap.cause = data_abort_cause();
		trap.address = &address;
		trap.pc = resume - 8;
		break;
	case PREFETCH_ABORT:
		trap.cause = "jump to memory that is not executable";
		break;
	default:
		trap.cause = "illegal instruction";
		trap.pc = resume - (status & STATUS_THUMB ? 2 : 4);
	}
	kernel_trap(&trap);
}
