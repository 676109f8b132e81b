/* A 32-bit RISC-V core on QEMU's virt board, with no firmware beneath it. */
#include "cpu.h"

/* These are the PLIC's registers for the first core's supervisor mode. */
enum { PLIC_ENABLE = 0x2080, PLIC_CLAIM = 0x201004, UART_INTERRUPT = 10 };
enum { UART_DATA = 0, UART_INTERRUPTS = 1, UART_STATUS = 5, UART_RECEIVED = 1 };
enum { FETCH_FAULT = 12, LOAD_FAULT = 13, STORE_FAULT = 15 };

#define UART_REGISTER(offset) (*(volatile unsigned char *)(UART + (offset)))
#define IS_INTERRUPT	      0x80000000U
#define EXTERNAL_INTERRUPTS   0x200U

/* The claim comes first, so that the next key raises the interrupt anew. */
unsigned char
console_read_key(void)
{
	while (!(UART_REGISTER(UART_STATUS) & UART_RECEIVED))
		__asm__ volatile("wfi");
	device_write(PLIC + PLIC_CLAIM, device_read(PLIC + PLIC_CLAIM));
	return UART_REGISTER(UART_DATA);
}

void
machine_allow_breaks(bool allow)
{
	if (allow)
		__asm__ volatile("csrsi sstatus, 2" : : : "memory");
	else
		__asm__ volatile("csrci sstatus, 2" : : : "memory");
}

void
cpu_trap(kld_addr_t link)
{
	uint32_t cause = READ_REGISTER(scause);
	kld_addr_t address = READ_REGISTER(stval);
	struct trap trap = { .pc = READ_REGISTER(sepc), .link = link };

	if (cause & IS_INTERRUPT) {
		qemu_take_break();
	} else if (cause == FETCH_FAULT) {
		trap.cause = "jump to memory that is not executable";
	} else if (cause == LOAD_FAULT || cause == STORE_FAULT) {
		trap.cause = is_mapped(address) ? "write to read-only memory" :
						  "access to unmapped memory";
		trap.address = &address;
	} else {
		trap.cause = "illegal instruction";
	}
	kernel_trap(&trap);
}

DESCRIBE_KERNEL(NEAR_ARENA, 0);

void
machine_start(void)
{
	mmu_start();
	device_write(PLIC + 4 * UART_INTERRUPT, 1);
	device_write(PLIC + PLIC_ENABLE, 1U << UART_INTERRUPT);
	UART_REGISTER(UART_INTERRUPTS) = UART_RECEIVED;
	WRITE_REGISTER(sie, EXTERNAL_INTERRUPTS);
	qemu_open_stream();
	image_start(FAR_DISTANCE, 0);
}
