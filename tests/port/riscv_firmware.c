/*
 * A firmware for qemu-riscv32 round a small build of the loader. It loads zlib
 * from its input, and exits with the number of round trips that worked. With
 * flash, it runs zlib once installed, and again once attached.
 */
#include <asm/mman.h>
#include <asm/unistd.h>

#include <kobj/flash.h>
#include <sys/systm.h>

#include "machine.h"

#define POOL_SIZE (4UL << 20)

NORETURN void _start(void);

static _Alignas(4096) unsigned char ram[POOL_SIZE], flash_bytes[POOL_SIZE];

static long
call_linux(long number, long a, long b, long c)
{
	register long a0 __asm__("a0") = a, a1 __asm__("a1") = b;
	register long a2 __asm__("a2") = c, a7 __asm__("a7") = number;

	__asm__ volatile("ecall"
			 : "+r"(a0)
			 : "r"(a1), "r"(a2), "r"(a7)
			 : "memory");
	return a0;
}

/* The run is short, so nothing is ever freed. */
static void *
take(size_t size)
{
	static _Alignas(8) unsigned char heap[POOL_SIZE];
	static size_t used;

	used += (size + 7) / 8 * 8;
	return used <= POOL_SIZE ? heap + used - (size + 7) / 8 * 8 : NULL;
}

static void
do_nothing(void)
{
}

EXPORT(memcpy);
EXPORT(memset);
EXPORT(memcmp);
EXPORT_AS(kmem_alloc, take, KLD_FUNCTION);
EXPORT_AS(kmem_free, do_nothing, KLD_FUNCTION);
EXPORT_AS(printf, do_nothing, KLD_FUNCTION);

#define UNUSED __attribute__((unused))

static void *
alloc(void *cookie UNUSED, size_t size)
{
	return take(size);
}

static void
release(void *cookie UNUSED, void *memory UNUSED, size_t size UNUSED)
{
}

static int
give(struct kld_memory *memory, unsigned char *pool)
{
	memory->bytes = pool;
	memory->address = (kld_addr_t)pool;
	return memory->size <= POOL_SIZE ? 0 : KLD_ENOMEM;
}

static int
map(void *cookie UNUSED, struct kld_memory *memory, kld_addr_t low UNUSED,
    kld_addr_t high UNUSED)
{
	return give(memory, ram);
}

static void
unmap(void *cookie UNUSED, const struct kld_memory *memory)
{
	memset(memory->bytes, 0xa5, memory->size);
}

static void
print(void *cookie UNUSED, const char *text, size_t size)
{
	call_linux(__NR_write, 2, (long)text, (long)size);
}

static int
place(void *cookie UNUSED, struct kld_memory *memory, size_t align UNUSED)
{
	return give(memory, flash_bytes);
}

static int
allow(unsigned char *pool, long access)
{
	return (int)call_linux(__NR_mprotect, (long)pool, POOL_SIZE, access);
}

static int
erase(void *cookie UNUSED, const struct kld_memory *memory UNUSED)
{
	return 0;
}

/* At all other times a write to the flash faults. */
static int
program(void *cookie UNUSED, kld_addr_t address, const void *bytes, size_t size)
{
	allow(flash_bytes, PROT_READ | PROT_WRITE);
	memcpy((void *)address, bytes, size);
	return allow(flash_bytes, PROT_READ | PROT_EXEC);
}

static struct kld_node *buckets[16];
static struct kld_table symbols = { .buckets = buckets, .mask = 16 - 1 };
static struct kld_flash flash = { .scope = { kld_find_installed },
	.firmware_id = "1",
	.firmware_id_size = 1,
	.place = place,
	.erase = erase,
	.write = program };
static const struct kld_port port = { .alloc = alloc,
	.free = release,
	.map = map,
	.unmap = unmap,
	.print = print,
	.symbols = &symbols,
	.page_size = 64,
	.scope = &flash.scope };

static int
run_and_unload(struct kld_object *zlib)
{
	struct kld_definition entry;
	const char *name = "zlib_round_trips";
	const struct kld_definition *found = kld_lookup(&symbols, name);
	int result;

	if (kld_find_installed(&flash.scope, name, kld_hash(name), &entry))
		found = &entry;
	result = found != NULL ? ((int (*)(void))found->address)() : 0;
	kld_unload(zlib);
	return result;
}

static int
run(const struct kld_request *request)
{
	struct kld_object *zlib;
	struct kld_memory slot;
	int result;

	if (!IN_FLASH) {
		allow(ram, PROT_READ | PROT_WRITE | PROT_EXEC);
		if (kld_load(&port, request, &zlib) != 0 ||
		    kld_affix(zlib) != 0)
			return 0;
		return run_and_unload(zlib);
	}
	if (kld_install(&port, &flash, request, &zlib) != 0)
		return 0;
	slot = kld_slot(zlib);
	result = run_and_unload(zlib);
	if (kld_attach(&port, &flash, request, &slot, &zlib) != 0)
		return 0;
	return result + run_and_unload(zlib);
}

void
_start(void)
{
	static char file[POOL_SIZE];
	struct kld_request request = { .name = "zlib", .source.memory = file };

	for (const struct kld_export_entry *e = __start_link_set_exports;
	     e != __stop_link_set_exports; e++) {
		struct kld_definition *definition = take(sizeof(*definition));

		definition->address = e->address;
		definition->flags = KLD_FUNCTION;
		kld_define(&symbols, definition, e->name);
	}
	request.source.size = (size_t)call_linux(__NR_read, 0, (long)file,
	    sizeof(file));
	call_linux(__NR_exit, run(&request), 0, 0);
	__builtin_trap();
}
