/* The shark's StrongARM, or a later core, on QEMU's Integrator/CP board. */
#include <kobj/features.h>

#include "common/cpu.h"

#define DEVICES		 0x13000000UL
#define DEVICES_SIZE	 0x04000000UL
#define TIMER		 0x13000100UL
#define INTERRUPT_ENABLE 0x14000008UL
#define UART		 0x16000000UL
#define UART_INTERRUPT	 0x2U

enum { TIMER_LOAD = 0, TIMER_VALUE = 4, TIMER_CONTROL = 8 };
enum { TIMER_COUNT_32_BITS = 0x82 };

/* No page can be kept from executing. CONTROL_SYSTEM makes AP 0 read-only. */
static const struct mmu_format format = {
	.table = 0x11,
	.page = { [PAGE_DATA] = 0x55e, [PAGE_RODATA] = 0xe, [PAGE_TEXT] = 0xe },
	.control = CONTROL_ALIGNMENT | CONTROL_SYSTEM,
};

static unsigned
features(void)
{
	uint32_t architecture = CP15_READ("c0, c0, 0") >> 16 & 0xf;

	if (architecture > 2)
		return KLD_ARMV5;
	return architecture == 2 ? KLD_ARMV4T : KLD_ARMV4;
}

void
cpu_wait(void)
{
	CP15_WRITE("c7, c0, 4", 0);
}

/* While QEMU counts, an instruction takes 1,024 ns and a tick 1,000. */
unsigned long
machine_lap(void)
{
	uint64_t ticks = ~device_read(TIMER + TIMER_VALUE);
	unsigned long instructions = (unsigned long)((ticks * 125 + 127) / 128);

	device_write(TIMER + TIMER_CONTROL, TIMER_COUNT_32_BITS);
	device_write(TIMER + TIMER_LOAD, ~0U);
	return instructions;
}

/* The two kernels differ only in their link, which sets this to 0 or 1. */
extern char has_thumb[];

_Static_assert(KLD_ARM_THUMB == 1, "has_thumb is added as that feature");
DESCRIBE_KERNEL(NEAR_ARENA, KLD_ARM_OLD_ABI + (kld_addr_t)has_thumb);

void
machine_start(void)
{
	mmu_start(&format, DEVICES, DEVICES_SIZE);
	device_write(INTERRUPT_ENABLE, UART_INTERRUPT);
	qemu_init(UART);
	image_start(FAR_DISTANCE, features() | KLD_ARM_OLD_ABI);
}
