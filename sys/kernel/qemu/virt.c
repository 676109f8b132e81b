/* QEMU's virt board: a PL011, whose interrupt goes through a GICv2. */
#include "qemu/qemu.h"

#define GIC_DISTRIBUTOR (VIRT_DEVICES + 0x0000000)
#define GIC_CPU		(VIRT_DEVICES + 0x0010000)
#define UART		(VIRT_DEVICES + 0x1000000)
#define UART_INTERRUPT	33UL

enum { GIC_CONTROL = 0x000, GIC_PRIORITY_MASK = 0x004, GIC_ENABLE = 0x100 };

void
virt_init(void)
{
	device_write(GIC_DISTRIBUTOR + GIC_ENABLE + UART_INTERRUPT / 32 * 4,
	    1U << UART_INTERRUPT % 32);
	device_write(GIC_DISTRIBUTOR + GIC_CONTROL, 1);
	device_write(GIC_CPU + GIC_PRIORITY_MASK, 0xff);
	device_write(GIC_CPU + GIC_CONTROL, 1);
	qemu_init(UART);
}
