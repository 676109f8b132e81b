/* The stream: out by the console, and in by SIMH's load command. */
#include <sys/systm.h>

#include "cpu.h"

#define CONSOLE_READY 0x80U

/* What is left of the mailbox, or NULL if the next frame is not in yet. */
static const unsigned char *unread;

static void
put_byte(unsigned byte)
{
	mtpr(byte, TXDB);
	while ((mfpr(TXCS) & CONSOLE_READY) == 0)
		continue;
}

static uint32_t
halt(unsigned reason)
{
	put_byte(reason);
	return cpu_halt();
}

void
machine_send(const void *bytes, size_t size)
{
	for (const unsigned char *byte = bytes; size > 0; size--, byte++) {
		put_byte(SIMH_NIBBLE | *byte >> 4);
		put_byte(SIMH_NIBBLE | (*byte & 0xfU));
	}
	unread = NULL;
}

static void
await_frame(void)
{
	halt(SIMH_RECEIVE);
	unread = (const unsigned char *)SIMH_MAILBOX;
}

void
machine_receive(void *bytes, size_t size)
{
	if (unread == NULL)
		await_frame();
	memcpy(bytes, unread, size);
	unread += size;
}

void
machine_await_request(void)
{
	await_frame();
	mfpr(RXDB);
}

unsigned long
machine_lap(void)
{
	static uint32_t last;
	uint32_t before = last;

	last = halt(SIMH_CLOCK);
	return last - before;
}

void
machine_stop(void)
{
	for (;;)
		halt(SIMH_STOP);
}
