/*
 * The stream goes by semihosting, which moves a whole frame in one trap. A
 * semihosting read stops all of QEMU, its debugger stub too, so between
 * requests the kernel waits for a key at the console instead.
 */
#include <sys/systm.h>

#include "qemu/qemu.h"

enum { SYS_OPEN = 1, SYS_WRITE = 5, SYS_READ = 6, SYS_EXIT_EXTENDED = 0x20 };
enum { OPEN_READ = 1, OPEN_WRITE = 5, EXIT_NORMALLY = 0x20026 };

#define PATH_OF(fd)	"/dev/fd/" TEXT_OF(fd)
#define TEXT_OF(number) #number

static unsigned long input, output;

/* QEMU reads the block as little-endian. Only 32-bit CPUs here are not. */
static unsigned long
semihost(unsigned long operation, unsigned long a, unsigned long b,
    unsigned long c)
{
	unsigned long block[] = { a, b, c };

	for (size_t i = 0; KLD_BIG_ENDIAN && i < 3; i++)
		block[i] = device_order((uint32_t)block[i]);
	return (unsigned long)cpu_semihost(operation, block);
}

static unsigned long
open_path(const char *path, unsigned long mode)
{
	return semihost(SYS_OPEN, (unsigned long)path, mode, strlen(path));
}

void
qemu_open_stream(void)
{
	input = open_path(PATH_OF(FD_TO_KERNEL), OPEN_READ);
	output = open_path(PATH_OF(FD_FROM_KERNEL), OPEN_WRITE);
}

/* Each call returns the number of bytes that it did not move. */
static void
transfer(unsigned long operation, unsigned long handle, const void *bytes,
    size_t size)
{
	unsigned long end = (unsigned long)bytes + size;

	while (size > 0) {
		size_t left = semihost(operation, handle, end - size, size);

		if (left >= size)
			machine_stop();
		size = left;
	}
}

void
machine_send(const void *bytes, size_t size)
{
	transfer(SYS_WRITE, output, bytes, size);
}

void
machine_receive(void *bytes, size_t size)
{
	transfer(SYS_READ, input, bytes, size);
}

void
qemu_take_break(void)
{
	console_read_key();
}

void
machine_await_request(void)
{
	while (console_read_key() != KEY_REQUEST)
		continue;
}

void
machine_stop(void)
{
	for (;;)
		semihost(SYS_EXIT_EXTENDED, EXIT_NORMALLY, 0, 0);
}
