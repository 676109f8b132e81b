/*
 * One request at a time, between a client and the kernel. The client answers
 * for files, since only it knows what its paths and descriptors mean.
 */
#include <sys/errno.h>
#include <sys/time.h>

#include <string.h>
#include <unistd.h>

#include "lib/file_server.h"
#include "run.h"

#define NOBODY (-2) /* the client has gone, but the request goes on */

/* Seconds that a kernel or a client gets at least, whatever the timeout. */
#define PATIENCE 10

static const struct settings *settings;
static FILE *console;
static const char *cause_of_death;
static double deadline;
static bool break_unanswered;

void
kernel_connect(const struct settings *chosen)
{
	settings = chosen;
	console = directory_new_file(SESSION_CONSOLE);
	setbuf(console, NULL);
}

static double
deadline_in(unsigned long least)
{
	if (settings->timeout == 0)
		return 0;
	return monotonic_seconds() +
	    (double)(settings->timeout > least ? settings->timeout : least);
}

size_t
kernel_read(void *bytes, size_t size)
{
	ssize_t got;

	while (!await_input(emulator.from, deadline)) {
		if (session_is_over())
			session_end(false);
		if (break_unanswered) {
			cause_of_death = "it did not answer a break in time";
			return 0;
		}
		settings->machine->driver->interrupt();
		break_unanswered = true;
		deadline = deadline_in(PATIENCE);
	}
	got = read(emulator.from, bytes, size);
	return got > 0 ? (size_t)got : 0;
}

bool
kernel_read_all(void *bytes, size_t size)
{
	for (size_t got, done = 0; done < size; done += got) {
		if ((got = kernel_read((char *)bytes + done, size - done)) == 0)
			return false;
	}
	return true;
}

static bool
read_kernel(void *arg, void *bytes, size_t size)
{
	(void)arg;
	return settings->machine->driver->receive(bytes, size);
}

static bool
read_client(void *client, void *bytes, size_t size)
{
	double limit = deadline_in(PATIENCE);
	int fd = *(int *)client;
	ssize_t got;

	for (size_t done = 0; done < size; done += (size_t)got) {
		if (!await_input(fd, limit) ||
		    (got = read(fd, (char *)bytes + done, size - done)) <= 0)
			return false;
	}
	return true;
}

static void
tell(int *client, const struct frame *frame)
{
	if (frame->code == MESSAGE_NOTICE && *client == OURSELVES)
		fwrite(frame->bytes, 1, frame->size, stderr);
	else if (*client >= 0 && !frame_write(frame, *client))
		*client = NOBODY;
}

/* The time that the client takes is not the kernel's. */
static void
get_answer(int *client, struct frame *frame)
{
	double start = monotonic_seconds();

	tell(client, frame);
	if (*client == OURSELVES)
		file_server_answer(frame);
	else if (*client == NOBODY || !frame_read(frame, read_client, client))
		*client = NOBODY;
	if (*client == NOBODY)
		frame_start(frame, EINTR);
	if (deadline != 0)
		deadline += monotonic_seconds() - start;
}

/* Until the kernel is done; false if it dies, or talks nonsense, first. */
static bool
relay(int *client, struct frame *frame)
{
	while (frame_read(frame, read_kernel, NULL)) {
		switch (frame->code) {
		case MESSAGE_DONE:
			tell(client, frame);
			return true;
		case MESSAGE_OPEN:
		case MESSAGE_READ:
			get_answer(client, frame);
			if (!settings->machine->driver->send(frame, false))
				return false;
			break;
		case MESSAGE_CONSOLE:
			fwrite(frame->bytes, 1, frame->size, console);
			break;
		case MESSAGE_NOTICE:
			fwrite(frame->bytes, 1, frame->size, console);
			break_unanswered = false;
			tell(client, frame);
			break;
		case MESSAGE_RESULT:
			tell(client, frame);
			break;
		default:
			return false;
		}
	}
	return false;
}

bool
kernel_transact(const struct frame *request, int client)
{
	static struct frame frame;

	deadline = deadline_in(request ? 0 : PATIENCE);
	break_unanswered = false;
	if (cause_of_death == NULL &&
	    (!request || settings->machine->driver->send(request, true)) &&
	    relay(&client, &frame))
		return true;

	emulator_kill();
	if (cause_of_death == NULL)
		cause_of_death = "its emulator or its kernel died";
	frame.code = MESSAGE_NOTICE;
	frame.size = (size_t)sprintf((char *)frame.bytes,
	    "the %s machine has stopped: %s\n", settings->machine->name,
	    cause_of_death);
	tell(&client, &frame);
	frame_of_number(&frame, MESSAGE_DONE, EIO);
	tell(&client, &frame);
	return false;
}

void
kernel_serve(int client)
{
	static struct frame request;
	const struct timeval patience = { .tv_sec = PATIENCE };

	setsockopt(client, SOL_SOCKET, SO_SNDTIMEO, &patience,
	    sizeof(patience));
	if (frame_read(&request, read_client, &client))
		kernel_transact(&request, client);
}
