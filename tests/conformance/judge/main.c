/* The judge of `make conformance`. docs/conformance.md has the method. */
#include <fcntl.h>
#include <spawn.h>
#include <stdarg.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/cli.h"
#include "model.h"

extern char **environ;
extern const struct model *const __start_link_set_models[],
    *const __stop_link_set_models[];

static const char usage[] =
    "usage: judge [OPTION]... OBJECT...\n"
    "\n"
    "Compare the image from kobj link with a linker's, and print each\n"
    "object's class. Scratch files go in the current directory.\n"
    "\n"
    "  --base ADDR    link there, not where the CPU's kernels would\n"
    "  --kernel FILE  take the imports from nm's text\n"
    "  --far          put imported functions beyond branch reach\n"
    "  --interwork    put them in the other ARM instruction set\n"
    "  --pc24         first retype CALL and JUMP24 to PC24\n"
    "  --armv4        link for a CPU without BX\n"
    "  --a53          link for a Cortex-A53\n"
    "  --be8          expect little-endian code\n"
    "  --lld          compare with lld\n"
    "  --prelink      load what kobj pack --prelink makes of the object\n";

void
verdict(const struct trial *t, const char *class)
{
	printf("%s\t%s\n", class, t->path);
	exit(finish_output());
}

void
mismatch(const struct trial *t, const char *format, ...)
{
	va_list args;

	printf("MISMATCH\t%s\t", t->path);
	va_start(args, format);
	vprintf(format, args);
	va_end(args);
	putchar('\n');
	exit(1);
}

static bool
succeeded(pid_t child)
{
	int status;

	return waitpid(child, &status, 0) == child && status == 0;
}

char *
run(const char *const *argv)
{
	const int flags = O_WRONLY | O_CREAT | O_TRUNC;
	posix_spawn_file_actions_t actions;
	pid_t child;
	size_t size;

	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_addopen(&actions, 1, OUTPUT_FILE, flags, 0600);
	posix_spawn_file_actions_addopen(&actions, 2, ERROR_FILE, flags, 0600);
	if (posix_spawnp(&child, argv[0], &actions, NULL, (char *const *)argv,
		environ) != 0)
		errx(1, "cannot run %s", argv[0]);
	posix_spawn_file_actions_destroy(&actions);
	if (succeeded(child))
		return NULL;

	char *complaint = (char *)slurp(ERROR_FILE, &size);
	for (char *end = complaint; (end = strchr(end, '\n')) != NULL;)
		*end = ' ';
	return complaint;
}

static void
retype_to_pc24(struct trial *t)
{
	for (size_t i = 0; i < t->relocation_count; i++) {
		struct relocation *r = &t->relocations[i];

		if (r->type == R_ARM_CALL || r->type == R_ARM_JUMP24)
			retype(&t->object, r, R_ARM_PC24);
	}
}

static const struct model *
find_model(const struct trial *t)
{
	for (const struct model *const *model = __start_link_set_models;
	     model != __stop_link_set_models; model++) {
		if ((*model)->machine == t->object.machine &&
		    (*model)->wide == t->object.wide)
			return *model;
	}
	mismatch(t, "the judge has no model of its CPU");
}

static noreturn void
judge(struct trial *t)
{
	static const char *const classes[2][2] = { { "identical", "stub" },
		{ "got", "got+stub" } };

	read_object(&t->object, t->path);
	t->model = find_model(t);
	t->relocations = list_relocations(&t->object, &t->relocation_count);
	if (t->settings.pc24)
		retype_to_pc24(t);
	if (t->model->prepare != NULL)
		t->model->prepare(t);
	choose_imports(t);
	run_loader(t);
	place_symbols(t);
	follow_got(t);
	follow_stubs(t);
	if (t->settings.a53)
		follow_erratum(t);
	compare_with_linker(t);
	if (t->used_erratum)
		verdict(t, "erratum");
	verdict(t, classes[t->used_got][t->used_stub]);
}

static void
parse_options(int argc, char **argv, struct settings *settings)
{
	static const struct option options[] = {
		{ "base", required_argument, NULL, 'b' },
		{ "kernel", required_argument, NULL, 'k' },
		{ "far", no_argument, NULL, 'f' },
		{ "interwork", no_argument, NULL, 'i' },
		{ "pc24", no_argument, NULL, 'p' },
		{ "armv4", no_argument, NULL, '4' },
		{ "a53", no_argument, NULL, 'a' },
		{ "be8", no_argument, NULL, '8' },
		{ "lld", no_argument, NULL, 'l' },
		{ "prelink", no_argument, NULL, 'P' },
		HELP_OPTION,
		{ 0 },
	};
	int option;

	while ((option = next_option(argc, argv, "", options, usage)) != -1) {
		if (option == 'b' && !parse_number(optarg, &settings->base))
			usage_error(usage, "bad base");
		if (option == 'k')
			settings->kernel = optarg;
		settings->far |= option == 'f';
		settings->interwork |= option == 'i';
		settings->pc24 |= option == 'p';
		settings->armv4 |= option == '4';
		settings->a53 |= option == 'a';
		settings->be8 |= option == '8';
		settings->prelink |= option == 'P';
		settings->lld |= option == 'l';
	}
	if (optind == argc)
		usage_error(usage, "no object");
}

/* A process for each trial: it frees nothing, and can end at any depth. */
int
main(int argc, char **argv)
{
	static struct trial trial;
	int status = 0;

	parse_options(argc, argv, &trial.settings);
	for (int i = optind; i < argc; i++) {
		pid_t child = fork();

		trial.path = argv[i];
		if (child == 0)
			judge(&trial);
		if (child < 0 || !succeeded(child))
			status = 1;
	}
	return status;
}
