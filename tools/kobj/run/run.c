/* kobj run: boot a machine, and serve a command's requests until it ends. */
#include <sys/stat.h>

#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "kobj/commands.h"
#include "run.h"

#define DEFAULT_TIMEOUT 20

static const char usage_format[] =
    "usage: kobj run [--far] [--module-path DIR] [--boot MODULE]... [--cpu CORE]\n"
    "                [--timeout SECONDS] [--count] [--gdb] MACHINE\n"
    "                [COMMAND [ARG]...]\n"
    "\n"
    "Boot the reference kernel, and run COMMAND, or your shell, on the\n"
    "workstation with modload, modunload, modstat, kobj call and kobj dmesg\n"
    "connected to it. Then stop the machine, and exit as COMMAND did.\n"
    "\n"
    "  --far          put modules beyond branch reach of the kernel\n"
    "  --module-path  where NAME/NAME.kmod is sought; by default, here\n"
    "  --boot         a module to be in memory before the kernel starts\n"
    "  --cpu          another of the machine's cores\n"
    "  --timeout      when a request counts as hung; 0 for never (default 20)\n"
    "  --count        report each load's instructions (%s)\n"
    "  --gdb          let gdb connect, with no timeout; see modstat --gdb\n"
    "\n"
    "MACHINE    CORE, the default first\n"
    "%s";
static char *usage;

static void
make_usage(void)
{
	char *counting = list_machines(true), *table = describe_machines();

	usage = format_string(usage_format, counting, table);
	free(counting);
	free(table);
}

static void
choose_machine(struct settings *settings, const char *name, const char *core)
{
	if (name == NULL)
		usage_error(usage, "name a machine");
	if ((settings->machine = machine_named(name)) == NULL)
		usage_error(usage, "no machine is named '%s'; there are %s",
		    name, list_machines(false));
	if ((settings->core = core_named(settings->machine, core)) == NULL)
		usage_error(usage,
		    "%s has no core named '%s'; kobj run --help lists them",
		    name, core);
	if (settings->count && !settings->machine->can_count)
		usage_error(usage, "--count works on %s; not on %s",
		    list_machines(true), name);
	if (settings->gdb && settings->machine->why_no_gdb != NULL)
		usage_error(usage, "--gdb cannot work on %s: %s", name,
		    settings->machine->why_no_gdb);
}

/* Absolute, since the command may change its directory. */
static char *
resolve_module_path(const char *path)
{
	char *resolved = realpath(path, NULL);
	struct stat status;

	if (resolved == NULL || stat(resolved, &status) != 0)
		err(1, "the module path %s", path);
	if (!S_ISDIR(status.st_mode))
		errx(1, "the module path %s is not a directory", path);
	return resolved;
}

/* Leaves optind at the command. */
static void
parse_options(int argc, char **argv, struct settings *settings)
{
	static const struct option options[] = {
		{ "far", no_argument, NULL, 'f' },
		{ "module-path", required_argument, NULL, 'm' },
		{ "boot", required_argument, NULL, 'b' },
		{ "cpu", required_argument, NULL, 'c' },
		{ "timeout", required_argument, NULL, 't' },
		{ "count", no_argument, NULL, 'n' },
		{ "gdb", no_argument, NULL, 'g' },
		HELP_OPTION,
		{ 0 },
	};
	char **boot = settings->boot = ecalloc((size_t)argc, sizeof(*boot));
	const char *core = NULL, *module_path = NULL;
	int option;

	while ((option = next_option(argc, argv, "+h", options, usage)) != -1) {
		settings->far |= option == 'f';
		settings->count |= option == 'n';
		settings->gdb |= option == 'g';
		if (option == 'b')
			*boot++ = optarg;
		if (option == 'c')
			core = optarg;
		if (option == 'm' && module_path != NULL)
			usage_error(usage, "there can be only one module path");
		if (option == 'm')
			module_path = optarg;
		if (option == 't' &&
		    (!parse_number(optarg, &settings->timeout) ||
			settings->timeout > INT_MAX))
			usage_error(usage, "'%s' is not a number of seconds",
			    optarg);
	}
	choose_machine(settings, argv[optind++], core);
	if (optind < argc && strcmp(argv[optind], "--") == 0)
		optind++;
	else if (optind < argc && argv[optind][0] == '-')
		usage_error(usage, "options go before the machine");
	if (settings->gdb)
		settings->timeout = 0;
	settings->module_path = resolve_module_path(
	    module_path ? module_path : ".");
}

static void
finish_file(FILE *file)
{
	if (ferror(file) || fclose(file) != 0)
		err(1, "cannot write in %s", getenv(SESSION_VARIABLE));
}

static void
write_gdb_script(const struct settings *settings, const char *kernel,
    const char *directory)
{
	FILE *script = directory_new_file(SESSION_GDB_SCRIPT);

	/* Gdb takes the socket's name as it stands, to the end of the line. */
	if (strpbrk(directory, "\n\r") != NULL)
		errx(1, "gdb cannot use a TMPDIR with a line break in it");
	fputs("file ", script);
	put_gdb_word(kernel, script);
	if (settings->machine->driver == &native_driver)
		fprintf(script, "\nattach %ld\n", (long)emulator.pid);
	else
		fprintf(script, "\ntarget remote %s/" SESSION_GDB_SOCKET "\n",
		    directory);
	finish_file(script);
}

static void
start_machine(const struct settings *settings)
{
	char *kernel = find_kernel(settings);
	struct result image = boot_image(settings);
	const char *directory;
	FILE *file;

	process_init();
	directory = directory_create();
	file = directory_new_file(SESSION_BOOT_IMAGE);
	/* One byte more, as QEMU will not load an empty file. */
	fwrite(image.bytes, 1, image.size, file);
	putc('\0', file);
	finish_file(file);
	free(image.bytes);

	kernel_connect(settings);
	settings->machine->driver->start(settings, kernel);
	if (settings->gdb)
		write_gdb_script(settings, kernel, directory);
	free(kernel);
	if (!boot(settings, image.size))
		exit(1);
}

/* The commands beside this one come first, as they speak its protocol. */
static void
start_command(char *const *argv, const char *machine)
{
	const char *path = getenv("PATH");
	char *shell[] = { getenv("SHELL"), NULL };
	char *new_path = format_string("%s:%s", own_directory(),
	    path ? path : "/usr/bin:/bin");

	setenv("PATH", new_path, 1);
	free(new_path);
	if (shell[0] == NULL || shell[0][0] == '\0')
		shell[0] = "/bin/sh";
	if (argv[0] == NULL && isatty(STDIN_FILENO))
		warnx("%s is up; exit this shell to stop it", machine);
	command_spawn(argv[0] ? argv : shell);
}

int
run_main(int argc, char **argv)
{
	static struct settings settings = { .timeout = DEFAULT_TIMEOUT };
	int listener;

	make_usage();
	parse_options(argc, argv, &settings);
	start_machine(&settings);
	listener = session_socket(bind);
	if (listen(listener, SOMAXCONN) != 0)
		err(1, "listen");
	start_command(argv + optind, settings.machine->name);
	while (await_input(listener, 0)) {
		int client = accept(listener, NULL, NULL);

		if (client < 0)
			err(1, "accept");
		kernel_serve(client);
		close(client);
	}
	session_end(settings.machine->driver->stops_itself);
}
