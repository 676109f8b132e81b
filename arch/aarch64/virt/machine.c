/* An AArch64 core on QEMU's virt board. */
#include <kobj/features.h>

#include "cpu.h"

#define CORTEX_A53	  0xd03
#define FLOATING_POINT_ON (3U << 20)

/* Classes of exception, and kinds of data abort. */
enum {
	BRANCH_TARGET = 0x0d,
	FETCH_ABORT = 0x21,
	MISALIGNED_PC = 0x22,
	DATA_ABORT = 0x25
};
enum { PERMISSION = 0x0c, MISALIGNED = 0x20 };

void
cpu_wait(void)
{
	__asm__ volatile("wfi");
}

void
machine_allow_breaks(bool allow)
{
	if (allow)
		__asm__ volatile("msr daifclr, #2" : : : "memory");
	else
		__asm__ volatile("msr daifset, #2" : : : "memory");
}

static const char *
cause_of(uint64_t syndrome)
{
	switch (syndrome >> 26 & 0x3f) {
	case BRANCH_TARGET:
		return "indirect branch to an instruction that is not a "
		       "BTI landing pad";
	case FETCH_ABORT:
	case MISALIGNED_PC:
		return "jump to memory that is not executable";
	case DATA_ABORT:
		if ((syndrome & 0x3c) == PERMISSION)
			return "write to read-only memory";
		return (syndrome & 0x3c) == MISALIGNED ?
		    "misaligned access" :
		    "access to unmapped memory";
	default:
		return "illegal instruction";
	}
}

void
cpu_trap(bool interrupt, kld_addr_t link)
{
	uint64_t syndrome = READ_REGISTER(esr_el1);
	kld_addr_t address = READ_REGISTER(far_el1);
	struct trap trap = { .pc = READ_REGISTER(elr_el1), .link = link };

	if (interrupt) {
		qemu_take_break();
	} else {
		trap.cause = cause_of(syndrome);
		if ((syndrome >> 26 & 0x3f) == DATA_ABORT)
			trap.address = &address;
	}
	kernel_trap(&trap);
}

DESCRIBE_KERNEL(NEAR_ARENA, 0);

void
machine_start(void)
{
	bool is_a53 = (READ_REGISTER(midr_el1) >> 4 & 0xfff) == CORTEX_A53;

	WRITE_REGISTER(cpacr_el1, FLOATING_POINT_ON);
	mmu_start();
	virt_init();
	image_start(FAR_DISTANCE, is_a53 ? KLD_AARCH64_ERRATUM_843419 : 0);
}
