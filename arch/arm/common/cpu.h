/* What the ARM machines share: StrongARM to ARMv7, either byte order. */
#ifndef ARM_CPU_H
#define ARM_CPU_H

#include "bare/image.h"
#include "qemu/qemu.h"

#define CP15_READ(where)                                                   \
	__extension__({                                                    \
		uint32_t value_;                                           \
		__asm__ volatile("mrc p15, 0, %0, " where : "=r"(value_)); \
		value_;                                                    \
	})
#define CP15_WRITE(where, value) \
	__asm__ volatile("mcr p15, 0, %0, " where : : "r"(value) : "memory")

/* Bits of the control register. */
#define CONTROL_ALIGNMENT  0x0002U
#define CONTROL_SYSTEM	   0x0100U
#define CONTROL_BIG_ENDIAN 0x02000000U

/* A CPU's page table entries, less their addresses. */
struct mmu_format {
	uint32_t table;
	uint32_t page[PAGE_TEXT + 1];
	uint32_t control;
};

/* Turn on the MMU and the caches, with a range of devices mapped. */
void mmu_start(const struct mmu_format *, kld_addr_t devices, size_t);

/* Called by start.S. */
NORETURN void machine_start(void);
NORETURN void cpu_trap(unsigned vector, kld_addr_t resume, uint32_t status,
    kld_addr_t link);

#endif
