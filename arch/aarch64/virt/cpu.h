#ifndef AARCH64_CPU_H
#define AARCH64_CPU_H

#include "bare/image.h"
#include "qemu/qemu.h"

#define READ_REGISTER(name)                                        \
	__extension__({                                            \
		uint64_t value_;                                   \
		__asm__ volatile("mrs %0, " #name : "=r"(value_)); \
		value_;                                            \
	})
#define WRITE_REGISTER(name, value)               \
	__asm__ volatile("msr " #name ", %0; isb" \
			 :                        \
			 : "r"((uint64_t)(value)) \
			 : "memory")

void mmu_start(void);

/* Called by start.S. */
NORETURN void machine_start(void);
NORETURN void cpu_trap(bool interrupt, kld_addr_t link);

#endif
