/*
 * Firmware that keeps one module in flash. It resets the board at the first
 * write, then at the second, and so on, until the module is whole. After one
 * more reset it must attach to the module, and write nothing.
 */
#include <kobj/features.h>
#include <kobj/flash.h>
#include <sys/systm.h>

#include "board.h"

#define RESET_CONTROL 0xe000ed0cUL
#define RESET_NOW     0x05fa0004U

enum { SYS_WRITEC = 0x03, SYS_EXIT_EXTENDED = 0x20, EXIT_NORMALLY = 0x20026 };

extern char data_start[], data_end[], data_image[], bss_end[];
extern const char build_id_start[], build_id_end[], file_start[], file_end[];

__asm__(".section .rodata; file_start: .incbin \"module.kmod\"; file_end:");

/* A reset leaves RAM as it is, and nothing clears this word. */
#define BOOTS (*(volatile unsigned *)(RAM_END - 4))

static _Alignas(8) unsigned char heap[6144], variables[256];
static size_t heap_used;
static unsigned writes;

static NORETURN void
reset(void)
{
	for (;;)
		device_write(RESET_CONTROL, RESET_NOW);
}

static NORETURN void
stop(unsigned long status)
{
	for (;;)
		cpu_semihost(SYS_EXIT_EXTENDED,
		    (unsigned long[]){ EXIT_NORMALLY, status });
}

void
cpu_trap(unsigned vector, const uint32_t *frame)
{
	(void)frame;
	stop(vector);
}

static void *
allocate(void *cookie, size_t size)
{
	(void)cookie;
	size = (size + 7) & ~7U;
	heap_used += size;
	return heap_used <= sizeof(heap) ? heap + heap_used - size : NULL;
}

static void
release(void *cookie, void *memory, size_t size)
{
	(void)cookie;
	(void)memory;
	(void)size;
}

static int
map(void *cookie, struct kld_memory *memory, kld_addr_t low, kld_addr_t high)
{
	(void)cookie;
	(void)low;
	(void)high;
	memory->address = (kld_addr_t)(memory->bytes = variables);
	return memory->size <= sizeof(variables) ? 0 : KLD_ENOMEM;
}

static void
unmap(void *cookie, const struct kld_memory *memory)
{
	(void)cookie;
	(void)memory;
}

static void
print(void *cookie, const char *text, size_t size)
{
	(void)cookie;
	while (size-- > 0)
		cpu_semihost(SYS_WRITEC, text++);
}

static int
triple(int number)
{
	return 3 * number;
}

static bool
resolve(void *cookie, const char *name, struct kld_definition *symbol)
{
	(void)cookie;
	symbol->address = (kld_addr_t)triple;
	symbol->flags = KLD_FUNCTION;
	return strcmp(name, "triple") == 0;
}

static int
place(void *cookie, struct kld_memory *slot, size_t align)
{
	(void)cookie;
	(void)align;
	slot->bytes = (unsigned char *)(slot->address = FLASH_ARENA);
	return slot->size <= FLASH_END - FLASH_ARENA ? 0 : KLD_ENOMEM;
}

static int
write_until_cut(void *cookie, kld_addr_t address, const void *bytes,
    size_t size)
{
	for (size_t done = 0; done < size; done += 4) {
		if (++writes == BOOTS)
			reset();
		nvmc_write(cookie, address + done, (const char *)bytes + done,
		    4);
	}
	return 0;
}

static const struct kld_port port = { .alloc = allocate,
	.free = release,
	.map = map,
	.unmap = unmap,
	.print = print,
	.resolve = resolve,
	.page_size = 8,
	.features = KLD_ARMV6M };

static void
run(const char *how, const struct kld_object *object)
{
	int (*next)(
	    void) = (int (*)(void))kld_lookup_in(object, "next")->address;
	int first;

	kld_construct(object);
	first = next();
	kld_print(&port, "%s: %u %u, %u of %u words written\n", how,
	    (unsigned)first, (unsigned)next(), writes,
	    (unsigned)kld_slot(object).size / 4);
}

static NORETURN void
boot(void)
{
	struct kld_flash flash = { .firmware_id = build_id_start,
		.firmware_id_size = (size_t)(build_id_end - build_id_start),
		.place = place,
		.erase = nvmc_erase,
		.write = write_until_cut };
	const struct kld_request request = { .name = "module",
		.source = { file_start,
		    .size = (size_t)(file_end - file_start) } };
	const struct kld_memory slot = { FLASH_ARENA, (void *)FLASH_ARENA,
		FLASH_END - FLASH_ARENA };
	struct kld_object *object;

	BOOTS++;
	if (kld_attach(&port, &flash, &request, &slot, &object) == 0) {
		run("attached", object);
		stop(0);
	}
	if (kld_install(&port, &flash, &request, &object) != 0)
		stop(1);
	run("installed", object);
	reset();
}

void
machine_start(void)
{
	memcpy(data_start, data_image, (size_t)(data_end - data_start));
	memset(data_end, 0, (size_t)(bss_end - data_end));
	boot();
}
