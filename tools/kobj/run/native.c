/* The kernel as a process of the workstation's. */
#include <signal.h>

#include "run.h"

static void
start(const struct settings *settings, const char *kernel)
{
	const char *const argv[] = { kernel, SESSION_BOOT_IMAGE, NULL };

	(void)settings;
	emulator_spawn(argv, false);
}

static bool
send_frame(const struct frame *frame, bool is_request)
{
	(void)is_request;
	return frame_write(frame, emulator.to);
}

static void
interrupt(void)
{
	if (emulator.pid != 0)
		kill(emulator.pid, SIGUSR1);
}

const struct driver native_driver = { start, send_frame, kernel_read_all,
	interrupt, true };
