/* The process's start and end, and its stream to the workstation. */
#include "kernel.h"
#include "process.h"

#define STANDARD_ERROR 2

/* Waiting for a request reads its first byte, which is kept here. */
static unsigned char first_byte;
static bool has_first_byte;

void
process_fail(const char *what)
{
	char line[80];

	snprintf(line, sizeof(line), "the kernel's process cannot %s\n", what);
	SYSCALL(write, STANDARD_ERROR, (long)line, (long)strlen(line));
	machine_stop();
}

void
machine_stop(void)
{
	for (;;)
		SYSCALL(exit_group, 0);
}

/* A few of libgcc's helpers call this. */
NORETURN void abort(void);

void
abort(void)
{
	panic("a compiler's helper gave up");
}

void
machine_send(const void *bytes, size_t size)
{
	if (SYSCALL(write, FD_FROM_KERNEL, (long)bytes, (long)size) !=
	    (long)size)
		machine_stop();
}

void
machine_receive(void *bytes, size_t size)
{
	unsigned char *next = bytes, *end = next + size;

	if (has_first_byte && size > 0) {
		*next++ = first_byte;
		has_first_byte = false;
	}
	while (next < end) {
		long got = SYSCALL(read, FD_TO_KERNEL, (long)next, end - next);

		if (got <= 0)
			machine_stop();
		next += got;
	}
}

void
machine_await_request(void)
{
	machine_receive(&first_byte, 1);
	has_first_byte = true;
	traps_forget_break();
}

DESCRIBE_KERNEL(NEAR_ARENA, 0);

void
process_main(void)
{
	const struct machine machine = {
		.text_start = (kld_addr_t)__executable_start,
		.text_end = (kld_addr_t)etext,
		.near_arena = NEAR_ARENA,
		.far_arena = FAR_ARENA,
	};

	memory_init();
	traps_init();
	kernel_main(&machine);
}
