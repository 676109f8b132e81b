#ifndef RISCV_VIRT_CPU_H
#define RISCV_VIRT_CPU_H

#include "bare/image.h"
#include "qemu/qemu.h"

#define READ_REGISTER(name)                                         \
	__extension__({                                             \
		uint32_t value_;                                    \
		__asm__ volatile("csrr %0, " #name : "=r"(value_)); \
		value_;                                             \
	})
#define WRITE_REGISTER(name, value) \
	__asm__ volatile("csrw " #name ", %0" : : "r"(value) : "memory")

/* The interrupt controller, and the console. */
#define PLIC 0x0c000000UL
#define UART 0x10000000UL

void mmu_start(void);
bool is_mapped(kld_addr_t);

/* Called by start.S. */
NORETURN void machine_start(void);
NORETURN void cpu_trap(kld_addr_t link);

#endif
