/* The machines, and where their kernels are. */
#include <libgen.h>
#include <string.h>
#include <unistd.h>

#include "run.h"

#define ARM_HINT "install Debian's gcc-arm-linux-gnueabi"
#define VIRT_RAM 0x40000000UL

static const struct machine machines[] = {
	{ "host", &native_driver,
	    .compiler_hint = "use gcc or clang on x86-64 Linux",
	    .cores = { { "native", "host" } } },
	{ "shark", &qemu_driver, "qemu-system-arm", "integratorcp", ARM_HINT,
	    .can_count = true, .has_sound = true,
	    .cores = { { "sa1110", "shark" }, { "sa1100", "shark" },
		{ "ti925t", "shark-thumb" }, { "arm926", "shark-thumb" },
		{ "arm1026", "shark-thumb" } } },
	{ "vax", &simh_driver, "vax",
	    .compiler_hint = "build one with tools/setup/vax-toolchain.sh",
	    .why_no_gdb = "SIMH has no stub", .can_count = true,
	    .cores = { { "cvax", "vax" } } },
	{ "aarch64", &qemu_driver, "qemu-system-aarch64", "virt",
	    "install Debian's gcc-aarch64-linux-gnu", VIRT_RAM,
	    .cores = { { "max", "aarch64" }, { "cortex-a53", "aarch64" },
		{ "cortex-a57", "aarch64" }, { "cortex-a72", "aarch64" } } },
	{ "armv7", &qemu_driver, "qemu-system-arm", "virt", ARM_HINT, VIRT_RAM,
	    .cores = { { "cortex-a15", "armv7" }, { "cortex-a7", "armv7" } } },
	{ "armv7eb", &qemu_driver, "qemu-system-arm", "virt", ARM_HINT,
	    VIRT_RAM,
	    .why_no_gdb = "QEMU's stub reverses the bytes of its registers",
	    .cores = { { "cortex-a15", "armv7eb" },
		{ "cortex-a7", "armv7eb" } } },
};

const struct machine *
machine_named(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(machines); i++) {
		if (strcmp(machines[i].name, name) == 0)
			return &machines[i];
	}
	return NULL;
}

const struct core *
core_named(const struct machine *machine, const char *name)
{
	for (const struct core *core = machine->cores; core->name; core++) {
		if (name == NULL || strcmp(core->name, name) == 0)
			return core;
	}
	return NULL;
}

char *
own_directory(void)
{
	static char *directory;
	char *path;

	if (directory != NULL)
		return directory;
	if ((path = realpath("/proc/self/exe", NULL)) == NULL)
		err(1, "cannot find this program's own file");
	return directory = dirname(path);
}

char *
find_kernel(const struct settings *settings)
{
	const char *directory = getenv("KOBJ_KERNELS");
	/* A process cannot move its text, so the far one is linked apart. */
	bool relinked = settings->far &&
	    settings->machine->driver == &native_driver;
	char *path = format_string("%s%s/%s%s",
	    directory ? directory : own_directory(),
	    directory ? "" : "/../libexec/kobj", settings->core->kernel,
	    relinked ? "-far" : "");
	char *found = realpath(path, NULL);

	if (found == NULL)
		errx(1,
		    "there is no kernel %s, which make builds only if it has "
		    "the compiler: %s, and run make again",
		    path, settings->machine->compiler_hint);
	free(path);
	return found;
}
