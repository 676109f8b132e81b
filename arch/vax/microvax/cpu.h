#ifndef VAX_CPU_H
#define VAX_CPU_H

#include "bare/image.h"

enum processor_register {
	P0BR = 8,
	P0LR = 9,
	P1LR = 11,
	SBR = 12,
	SLR = 13,
	SCBB = 17,
	IPL = 18,
	RXCS = 32,
	RXDB = 33,
	TXCS = 34,
	TXDB = 35,
	MAPEN = 56,
	TBIA = 57
};

static inline uint32_t
mfpr(enum processor_register number)
{
	uint32_t value;

	__asm__ volatile("mfpr %1, %0" : "=g"(value) : "g"(number));
	return value;
}

static inline void
mtpr(uint32_t value, enum processor_register number)
{
	__asm__ volatile("mtpr %0, %1" : : "g"(value), "g"(number) : "memory");
}

/* In start.S. It returns what the simulator leaves in R0. */
uint32_t cpu_halt(void);

/* Called by start.S. The frame is what the CPU pushed. */
NORETURN void machine_start(void);
NORETURN void cpu_trap(unsigned vector, const kld_addr_t *frame);

#endif
