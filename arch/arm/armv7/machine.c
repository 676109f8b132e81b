/* An ARMv7-A core of either byte order, on QEMU's virt board. */
#include <kobj/features.h>

#include "common/cpu.h"

#define PAGE_CACHED	0x01eU /* for the kernel alone */
#define PAGE_NO_EXECUTE 0x001U
#define PAGE_NO_WRITE	0x200U

static const struct mmu_format format = {
	.table = 0x1,
	.page = {
	    [PAGE_DATA] = PAGE_CACHED | PAGE_NO_EXECUTE,
	    [PAGE_RODATA] = PAGE_CACHED | PAGE_NO_EXECUTE | PAGE_NO_WRITE,
	    [PAGE_TEXT] = PAGE_CACHED | PAGE_NO_WRITE,
	},
	.control = KLD_BIG_ENDIAN ? CONTROL_BIG_ENDIAN : 0,
};

void
cpu_wait(void)
{
	__asm__ volatile("wfi");
}

/* The kernel has no use for it, but a module built for hard float has. */
static void
enable_floating_point(void)
{
	CP15_WRITE("c1, c0, 2", 0xfU << 20);
	__asm__ volatile("isb; mcr p10, 7, %0, c8, c0, 0" : : "r"(1U << 30));
}

#define FEATURES (KLD_ARMV7 | (KLD_BIG_ENDIAN ? KLD_ARM_BE8 : 0))

DESCRIBE_KERNEL(NEAR_ARENA, FEATURES);

void
machine_start(void)
{
	mmu_start(&format, VIRT_DEVICES, VIRT_DEVICES_SIZE);
	enable_floating_point();
	virt_init();
	image_start(FAR_DISTANCE, FEATURES);
}
