/* QEMU, with no network and no display. The stream goes by semihosting. */
#include "run.h"

static void
start(const struct settings *settings, const char *kernel)
{
	const struct machine *machine = settings->machine;
	char memory[16], loader[64];
	const char *argv[32] = { machine->emulator, "-nodefaults",
		"-no-user-config", "-nic", "none", "-display", "none",
		"-serial", "stdio", "-semihosting-config", "target=native",
		"-M", machine->board, "-cpu", settings->core->name, "-m",
		memory, "-kernel", kernel, "-device", loader };
	const char **end = argv;

	snprintf(memory, sizeof(memory), "%lu", RAM_SIZE >> 20);
	snprintf(loader, sizeof(loader),
	    "loader,file=" SESSION_BOOT_IMAGE ",addr=%#lx,force-raw=on",
	    machine->boot_address);
	while (*end != NULL)
		end++;
	if (settings->count) {
		*end++ = "-icount";
		*end++ = "shift=10";
	}
	if (settings->gdb) {
		*end++ = "-gdb";
		*end++ = "unix:" SESSION_GDB_SOCKET ",server=on,wait=off";
	}
	/*
	 * The Integrator has a sound card, which would seek the workstation's.
	 */
	if (machine->has_sound) {
		*end++ = "-audiodev";
		*end++ = "none,id=silence";
		*end++ = "-global";
		*end++ = "pl041.audiodev=silence";
	}
	emulator_spawn(machine, argv, false);
}

static bool
send_frame(const struct frame *frame, bool is_request)
{
	if (!frame_write(frame, emulator.to))
		return false;
	if (is_request)
		emulator_type(KEY_REQUEST);
	return true;
}

const struct driver qemu_driver = { start, send_frame, kernel_read_all,
	emulator_break, false };
