/*
 * The reference kernel as a process on Linux. The arena lies in the low
 * 2 GiB, which a position-independent executable is far from.
 */
#include <sys/mman.h>
#include <sys/prctl.h>

#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "host.h"

#define ARENA 0x50000000UL

extern char __executable_start[], etext[];

DESCRIBE_KERNEL(ARENA, 0);

void
machine_send(const void *bytes, size_t size)
{
	if (write(FD_FROM_KERNEL, bytes, size) != (ssize_t)size)
		machine_stop();
}

void
machine_receive(void *bytes, size_t size)
{
	for (size_t done = 0; done < size;) {
		ssize_t got = read(FD_TO_KERNEL, (char *)bytes + done,
		    size - done);

		if (got <= 0)
			machine_stop();
		done += (size_t)got;
	}
}

void
machine_await_request(void)
{
	struct pollfd input = { .fd = FD_TO_KERNEL, .events = POLLIN };

	poll(&input, 1, -1);
	traps_forget_break();
}

void
machine_stop(void)
{
	_exit(0);
}

void
machine_protect(kld_addr_t address, size_t size, enum page_access access)
{
	static const int protections[] = {
		[PAGE_NONE] = PROT_NONE,
		[PAGE_DATA] = PROT_READ | PROT_WRITE,
		[PAGE_RODATA] = PROT_READ,
		[PAGE_TEXT] = PROT_READ | PROT_EXEC,
	};

	if (mprotect((void *)address, size, protections[access]) != 0)
		err(1, "mprotect");
}

/* The CPU keeps its instruction cache coherent. */
void
machine_sync(kld_addr_t address, size_t size)
{
	(void)address;
	(void)size;
}

/* The C library's heap, which the sanitizers watch. */
void *
heap_alloc(size_t size)
{
	return malloc(size);
}

void
heap_free(void *memory, size_t size)
{
	(void)size;
	free(memory);
}

static void
map_arena(const char *boot_image)
{
	void *arena = mmap((void *)ARENA, ARENA_SIZE, PROT_READ | PROT_WRITE,
	    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	int fd = open(boot_image, O_RDONLY);

	if (arena != (void *)ARENA)
		errx(1, "cannot map memory at %#lx", ARENA);
	if (fd < 0 || read(fd, arena, ARENA_SIZE) < 0)
		err(1, "%s", boot_image);
	close(fd);
	machine_protect(ARENA, ARENA_SIZE, PAGE_NONE);
}

int
main(int argc, char **argv)
{
	const struct machine machine = {
		.text_start = (kld_addr_t)__executable_start,
		.text_end = (kld_addr_t)etext,
		.near_arena = ARENA,
		.far_arena = ARENA,
	};

	if (argc != 2)
		errx(2, "this kernel is started by kobj run host");
	/* A debugger started under kobj run may attach. */
	prctl(PR_SET_PTRACER, getppid());
	map_arena(argv[1]);
	traps_init();
	kernel_main(&machine);
}
