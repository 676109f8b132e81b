/*
 * The kernel as a Linux process: of the workstation's own CPU, or of another
 * under qemu-user. The latter has no switch for the network, but the kernel
 * makes no network call.
 */
#include <signal.h>

#include "run.h"

static void
start_native(const struct settings *settings, const char *kernel)
{
	const char *const argv[] = { kernel, SESSION_BOOT_IMAGE, NULL };

	emulator_spawn(settings->machine, argv, false);
}

static void
start_emulated(const struct settings *settings, const char *kernel)
{
	const char *const argv[] = { settings->machine->emulator, "-cpu",
		settings->core->name, kernel, NULL };

	emulator_spawn(settings->machine, argv, false);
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

const struct driver native_driver = { start_native, send_frame, kernel_read_all,
	interrupt, true };
const struct driver process_driver = { start_emulated, send_frame,
	kernel_read_all, interrupt, true };
