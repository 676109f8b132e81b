/* What the machines that QEMU emulates have in common. */
#ifndef QEMU_QEMU_H
#define QEMU_QEMU_H

#include "machine.h"

/* The CPU's part: the semihosting trap, and waiting for an interrupt. */
long cpu_semihost(unsigned long operation, const void *block);
void cpu_wait(void);

/* The console's part: wait for a key. */
unsigned char console_read_key(void);

void qemu_open_stream(void);
/* Open the stream, and have the PL011 at an address interrupt on input. */
void qemu_init(kld_addr_t uart);
/* On an interrupt: take the key that caused it. */
void qemu_take_break(void);

/* The virt board's devices lie in the 32 MiB from here. */
#define VIRT_DEVICES	  0x08000000UL
#define VIRT_DEVICES_SIZE 0x02000000UL
void virt_init(void);

/* Devices are little-endian, whatever the CPU is. */
static inline uint32_t
device_order(uint32_t value)
{
	return KLD_BIG_ENDIAN ? __builtin_bswap32(value) : value;
}

static inline uint32_t
device_read(kld_addr_t address)
{
	return device_order(*(volatile uint32_t *)address);
}

static inline void
device_write(kld_addr_t address, uint32_t value)
{
	*(volatile uint32_t *)address = device_order(value);
}

#endif
