/* A Cortex-M0 has no caches and no protection, and one fault for everything. */
#include <kobj/features.h>
#include <sys/systm.h>

#include "board.h"

#define UART	       0x40002000UL
#define UART_INTERRUPT 2U
#define TIMER	       0x40008000UL
#define NVIC_ENABLE    0xe000e100UL
#define NVIC_UNPEND    0xe000e280UL

enum {
	UART_START_RECEIVING = 0x000,
	UART_HAS_RECEIVED = 0x108,
	UART_INTERRUPTS = 0x304,
	UART_ENABLE = 0x500,
	UART_DATA = 0x518
};
enum { UART_ON = 4, UART_ON_RECEIPT = 4 };
enum { TIMER_START = 0x000, TIMER_STOP = 0x004 };
enum { UART_VECTOR = 16 + UART_INTERRUPT };
enum { FRAME_LINK = 5, FRAME_PC, FRAME_WORDS = 8 };

extern char text_end[], data_start[], data_end[], data_image[], bss_end[];

/* QEMU sees that the UART listens only when a timer wakes its main loop. */
static void
start_uart(void)
{
	device_write(UART + UART_ENABLE, UART_ON);
	device_write(UART + UART_INTERRUPTS, UART_ON_RECEIPT);
	device_write(UART + UART_START_RECEIVING, 1);
	device_write(NVIC_ENABLE, 1U << UART_INTERRUPT);
	device_write(TIMER + TIMER_START, 1);
	device_write(TIMER + TIMER_STOP, 1);
}

unsigned char
console_read_key(void)
{
	while (device_read(UART + UART_HAS_RECEIVED) == 0)
		__asm__ volatile("wfi");
	device_write(UART + UART_HAS_RECEIVED, 0);
	device_write(NVIC_UNPEND, 1U << UART_INTERRUPT);
	return (unsigned char)device_read(UART + UART_DATA);
}

/* Where a module goes depends on whether it is prelinked. */
DESCRIBE_KERNEL(0, KLD_ARMV6M);

void
machine_start(void)
{
	static const struct machine machine = {
		.text_end = (kld_addr_t)text_end,
		.near_arena = FLASH_ARENA,
		.far_arena = FLASH_ARENA,
		.features = KLD_ARMV6M,
	};

	memcpy(data_start, data_image, (size_t)(data_end - data_start));
	memset(data_end, 0, (size_t)(bss_end - data_end));
	start_uart();
	qemu_open_stream();
	flash_init();
	kernel_main(&machine);
}

void
cpu_trap(unsigned vector, const uint32_t *frame)
{
	struct trap trap = { .cause = "hard fault" };

	if ((kld_addr_t)frame - RAM_START >
	    RAM_END - RAM_START - FRAME_WORDS * sizeof(*frame)) {
		trap.cause = "stack overflow";
	} else {
		trap.pc = frame[FRAME_PC];
		trap.link = frame[FRAME_LINK] & ~1UL;
	}
	if (vector == UART_VECTOR) {
		trap.cause = NULL;
		qemu_take_break();
	}
	kernel_trap(&trap);
}

void
machine_sync(kld_addr_t address, size_t size)
{
	(void)address;
	(void)size;
	__asm__ volatile("dsb; isb" : : : "memory");
}

void
machine_protect(kld_addr_t address, size_t size, enum page_access access)
{
	(void)address;
	(void)size;
	(void)access;
}
