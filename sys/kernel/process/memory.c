/* The process's arenas and its stack. */
#include <asm/mman.h>

#include "kernel.h"
#include "process.h"

/* These are the same on every CPU. kobj run starts us beside the file. */
enum { CURRENT_DIRECTORY = -100, READ_ONLY = 0, PRIVATE = 2 };
#define BOOT_IMAGE "boot"

/* Where both exist, only the newer takes its arguments in the usual way. */
#ifndef __NR_mmap2
#define __NR_mmap2 __NR_mmap
#endif

char process_stack[STACK_HIGH + STACK_GUARD]
    __attribute__((aligned(PAGE_BYTES)));

/* A signal does not say whether a page was read-only or not there at all. */
static unsigned char page_access[ARENA_PAGES];

/* The kernel uses one arena only, so the two share that table. */
static size_t
page_in_arena(kld_addr_t address)
{
	kld_addr_t arena = address - FAR_ARENA < ARENA_SIZE ? FAR_ARENA :
							      NEAR_ARENA;

	return (address - arena) / PAGE_BYTES;
}

bool
is_on_stack(kld_addr_t address)
{
	return address - (kld_addr_t)&process_stack[STACK_LOW] <
	    STACK_HIGH - STACK_LOW;
}

/*
 * A fault at an address that is mapped can only have been a write. The kernel's
 * exports follow its text and constants, whereas its data may lie below those.
 */
bool
is_read_only(kld_addr_t address)
{
	size_t page = page_in_arena(address);

	if (page < ARENA_PAGES)
		return page_access[page] != PAGE_NONE;
	return address >= (kld_addr_t)__executable_start &&
	    address < (kld_addr_t)__stop_link_set_exports;
}

bool
is_executable(kld_addr_t address)
{
	size_t page = page_in_arena(address);

	if (page < ARENA_PAGES)
		return page_access[page] == PAGE_TEXT;
	return address >= (kld_addr_t)__executable_start &&
	    address < (kld_addr_t)etext;
}

void
machine_protect(kld_addr_t address, size_t size, enum page_access access)
{
	static const long protections[] = {
		[PAGE_NONE] = PROT_NONE,
		[PAGE_DATA] = PROT_READ | PROT_WRITE,
		[PAGE_RODATA] = PROT_READ,
		[PAGE_TEXT] = PROT_READ | PROT_EXEC,
	};
	size_t page = page_in_arena(address);

	/* Unlike Linux, qemu-user refuses an empty range. */
	if (size == 0)
		return;
	if (SYSCALL(mprotect, (long)address, (long)size, protections[access]))
		process_fail("protect its memory");
	if (page < ARENA_PAGES)
		memset(&page_access[page], (int)access, size / PAGE_BYTES);
}

/*
 * The boot image starts each arena, since the choice between them comes later.
 */
static void
map_arena(kld_addr_t arena)
{
	long file = SYSCALL(openat, CURRENT_DIRECTORY, (long)BOOT_IMAGE,
	    READ_ONLY);

	if (SYSCALL(mmap2, (long)arena, ARENA_SIZE, PROT_READ | PROT_WRITE,
		PRIVATE | MAP_ANONYMOUS, -1, 0) != (long)arena)
		process_fail("map its arena");
	if (file < 0 || SYSCALL(read, file, (long)arena, ARENA_SIZE) < 0)
		process_fail("read the boot image");
	SYSCALL(close, file);
	machine_protect(arena, ARENA_SIZE, PAGE_NONE);
}

void
memory_init(void)
{
	map_arena(NEAR_ARENA);
	map_arena(FAR_ARENA);
	machine_protect((kld_addr_t)process_stack, STACK_GUARD, PAGE_NONE);
	machine_protect((kld_addr_t)&process_stack[STACK_HIGH], STACK_GUARD,
	    PAGE_NONE);
}
