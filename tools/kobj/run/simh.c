/*
 * SIMH, reading its script from a pipe. Its console is slow and drops input,
 * so a frame goes in by the load command while the VAX is halted.
 */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "run.h"

#define MAILBOX_FILE "mailbox"

/* SIMH buffers its own output, but not what it writes to a named file. */
#define REPORT_HALT "show @/dev/stdout time\n"
#define HALT_REPORT "Time:\t"
#define CONTINUE    "cont\n" REPORT_HALT

static int mailbox;

static void
start(const struct settings *settings, const char *kernel)
{
	const char *const argv[] = { settings->machine->emulator, "/dev/fd/3",
		NULL };
	char *image = format_string("%s.bin", kernel);
	int directory = session_open(".", O_RDONLY);

	_Static_assert(FD_TO_KERNEL == 3, "the script's path names it");
	mailbox = session_open(MAILBOX_FILE, O_WRONLY | O_CREAT);
	if (mailbox < 0 || access(image, R_OK) != 0 ||
	    symlinkat(image, directory, SESSION_KERNEL) != 0)
		err(1, "%s", image);
	close(directory);
	free(image);
	emulator_spawn(settings->machine, argv, true);
	dprintf(emulator.to,
	    "set cpu %lum\nset tto 8b\ndep tto time 1\n"
	    "load -o " SESSION_KERNEL " %lx\n"
	    "load -o " SESSION_BOOT_IMAGE " %lx\n"
	    "go %lx\n" REPORT_HALT,
	    RAM_SIZE >> 20, SIMH_START, ARENA_OFFSET, SIMH_START);
}

static bool
send_frame(const struct frame *frame, bool is_request)
{
	char key;

	/* A break that came too late for its request must not hit the next. */
	while (is_request && read(emulator.keys_unread, &key, 1) == 1)
		continue;
	return lseek(mailbox, 0, SEEK_SET) == 0 &&
	    frame_write(frame, mailbox) &&
	    ftruncate(mailbox, FRAME_HEADER + (off_t)frame->size) == 0 &&
	    dprintf(emulator.to, "load -o " MAILBOX_FILE " %lx\n" CONTINUE,
		SIMH_MAILBOX) > 0;
}

static int
next_byte(void)
{
	static unsigned char buffer[BUFSIZ];
	static size_t used, size;

	if (used == size) {
		used = 0;
		size = kernel_read(buffer, sizeof(buffer));
	}
	return used < size ? buffer[used++] : EOF;
}

/* The count of instructions, which follows HALT_REPORT. */
static uint32_t
read_time(void)
{
	uint32_t time = 0;
	int digit;

	while ((digit = next_byte()) >= '0' && digit <= '9')
		time = time * 10 + (uint32_t)(digit - '0');
	return time;
}

static void
handle_halt(int reason)
{
	uint32_t time = read_time();

	if (reason == SIMH_CLOCK)
		dprintf(emulator.to, "dep r0 %x\n" CONTINUE, time);
	else if (reason == SIMH_STOP)
		emulator_kill();
	else if (reason != SIMH_RECEIVE)
		/* A module ran a HALT. Make it a trap: any other will do. */
		dprintf(emulator.to, "dep crderr 1\n" CONTINUE);
}

/* The next half of a byte from the kernel, dealing with all else on the way. */
static int
next_nibble(void)
{
	static size_t matched;
	static int halt_reason;
	int byte;

	while ((byte = next_byte()) != EOF && (byte & ~0xf) != SIMH_NIBBLE) {
		if (byte > (int)SIMH_NIBBLE)
			halt_reason = byte;
		if (byte != HALT_REPORT[matched])
			matched = 0;
		if (byte == HALT_REPORT[matched] &&
		    ++matched == strlen(HALT_REPORT)) {
			handle_halt(halt_reason);
			matched = 0;
			halt_reason = 0;
		}
	}
	return byte == EOF ? EOF : byte & 0xf;
}

static bool
receive(void *bytes, size_t size)
{
	for (unsigned char *byte = bytes; size > 0; size--) {
		int high = next_nibble();
		int low = high == EOF ? EOF : next_nibble();

		if (low == EOF)
			return false;
		*byte++ = (unsigned char)(high << 4 | low);
	}
	return true;
}

const struct driver simh_driver = { start, send_frame, receive, emulator_break,
	false };
