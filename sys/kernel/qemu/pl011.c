/* The console of the Arm boards. */
#include "qemu/qemu.h"

enum { UART_DATA = 0x00, UART_FLAGS = 0x18, UART_INTERRUPTS = 0x38 };
enum { UART_NOTHING_RECEIVED = 0x10, UART_ON_RECEIPT = 0x10 };

static kld_addr_t uart;

void
qemu_init(kld_addr_t uart_address)
{
	uart = uart_address;
	device_write(uart + UART_INTERRUPTS, UART_ON_RECEIPT);
	qemu_open_stream();
}

unsigned char
console_read_key(void)
{
	while (device_read(uart + UART_FLAGS) & UART_NOTHING_RECEIVED)
		cpu_wait();
	return (unsigned char)device_read(uart + UART_DATA);
}
