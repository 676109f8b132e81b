/*
 * Children and signals. Signals are blocked except while waiting for input,
 * so no handler races with anything.
 */
#include <sys/prctl.h>
#include <sys/select.h>
#include <sys/wait.h>

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "run.h"

/* Seconds for a process to leave of its own accord. */
#define GRACE 2

struct emulator emulator;

static sigset_t original_mask;
static pid_t command;
static int command_status;
static bool command_ended;
static volatile sig_atomic_t interruption, child_ended;

static void
note_signal(int number, siginfo_t *info, void *context)
{
	/*
	 * ^C reaches the command too; a shell or a debugger lives through it.
	 */
	bool left_to_command = command != 0 && info->si_code == SI_KERNEL &&
	    (number == SIGINT || number == SIGQUIT);

	(void)context;
	if (number == SIGCHLD)
		child_ended = true;
	else if (!left_to_command)
		interruption = number;
}

void
process_init(void)
{
	static const int numbers[] = { SIGCHLD, SIGHUP, SIGINT, SIGQUIT,
		SIGTERM };
	struct sigaction action = { .sa_flags = SA_SIGINFO }, before;

	action.sa_sigaction = note_signal;
	sigemptyset(&action.sa_mask);
	for (size_t i = 0; i < COUNT_OF(numbers); i++)
		sigaddset(&action.sa_mask, numbers[i]);
	sigaddset(&action.sa_mask, SIGPIPE);
	sigprocmask(SIG_BLOCK, &action.sa_mask, &original_mask);
	for (size_t i = 0; i < COUNT_OF(numbers); i++) {
		sigaction(numbers[i], &action, &before);
		if (numbers[i] == SIGHUP && before.sa_handler == SIG_IGN)
			sigaction(SIGHUP, &before, NULL);
	}
	/* The command's orphans come to us, where we can find them. */
	prctl(PR_SET_CHILD_SUBREAPER, 1);
	atexit(emulator_kill);
}

static void
reap(void)
{
	int status;
	pid_t pid;

	child_ended = false;
	while ((pid = waitpid(-1, &status, WNOHANG)) > 0) {
		if (pid == emulator.pid) {
			emulator.pid = 0;
		} else if (pid == command) {
			command_status = status;
			command_ended = true;
		}
	}
}

bool
session_is_over(void)
{
	return interruption != 0 || command_ended;
}

/* Until input, a signal or the deadline. A descriptor of -1 has no input. */
static bool
sleep_on(int fd, double deadline)
{
	double left = deadline > monotonic_seconds() ?
	    deadline - monotonic_seconds() :
	    0;
	struct timespec wait = { .tv_sec = (time_t)left };
	sigset_t mask;
	fd_set readable;
	int ready;

	wait.tv_nsec = left > 0 ? (long)((left - (double)wait.tv_sec) * 1e9) :
				  0;
	sigemptyset(&mask);
	sigaddset(&mask, SIGPIPE);
	FD_ZERO(&readable);
	if (fd >= 0)
		FD_SET(fd, &readable);
	ready = pselect(fd + 1, &readable, NULL, NULL,
	    deadline != 0 ? &wait : NULL, &mask);
	if (child_ended)
		reap();
	return ready > 0;
}

bool
await_input(int fd, double deadline)
{
	while (!session_is_over() &&
	    (deadline == 0 || monotonic_seconds() < deadline)) {
		if (sleep_on(fd, deadline))
			return true;
	}
	return false;
}

/* The child gets the signal if we are killed outright. */
static pid_t
fork_child(int parting_signal)
{
	pid_t parent = getpid(), pid = fork();

	if (pid < 0)
		err(1, "fork");
	if (pid > 0)
		return pid;
	prctl(PR_SET_PDEATHSIG, parting_signal);
	if (getppid() != parent)
		_exit(1);
	sigprocmask(SIG_SETMASK, &original_mask, NULL);
	return 0;
}

/* Both ends lie clear of the descriptors that the emulator is given. */
static void
make_pipe(int ends[2])
{
	int low[2];

	if (pipe(low) != 0)
		err(1, "pipe");
	for (int i = 0; i < 2; i++) {
		ends[i] = fcntl(low[i], F_DUPFD_CLOEXEC, FD_FROM_KERNEL + 1);
		close(low[i]);
	}
}

void
emulator_spawn(const struct machine *machine, const char *const *argv,
    bool by_stdout)
{
	int keys[2], to[2], from[2];

	make_pipe(keys);
	make_pipe(to);
	make_pipe(from);
	/* SIMH polls its console with read(). */
	fcntl(keys[0], F_SETFL, O_NONBLOCK);
	emulator = (struct emulator){ fork_child(SIGKILL), keys[1], keys[0],
		to[1], from[0] };
	if (emulator.pid != 0) {
		close(to[0]);
		close(from[1]);
		return;
	}
	setsid(); /* out of the terminal's reach */
	dup2(keys[0], STDIN_FILENO);
	dup2(by_stdout ? from[1] : STDERR_FILENO, STDOUT_FILENO);
	dup2(to[0], FD_TO_KERNEL);
	dup2(from[1], FD_FROM_KERNEL);
	if (fchdir(session_open(".", O_RDONLY)) == 0)
		execvp(argv[0], (char *const *)argv);
	warn("cannot run %s", argv[0]);
	if (machine->emulator_package != NULL)
		warnx("Debian has it in the package %s",
		    machine->emulator_package);
	_exit(1);
}

void
emulator_type(char key)
{
	if (write(emulator.keys, &key, 1) != 1)
		err(1, "cannot type at the console");
}

void
emulator_break(void)
{
	emulator_type(KEY_BREAK);
}

static void
kill_and_wait(pid_t pid)
{
	kill(pid, SIGKILL);
	waitpid(pid, NULL, 0);
}

void
emulator_kill(void)
{
	if (emulator.pid != 0)
		kill_and_wait(emulator.pid);
	emulator.pid = 0;
}

void
command_spawn(char *const *argv)
{
	int error;

	if ((command = fork_child(SIGHUP)) != 0)
		return;
	execvp(argv[0], argv);
	error = errno;
	warn("%s", argv[0]);
	_exit(error == ENOENT ? 127 : 126);
}

/* As each dies, its own children become ours. */
static void
kill_descendants(void)
{
	for (;;) {
		FILE *list = fopen("/proc/thread-self/children", "r");
		char first[16] = "";
		pid_t pid;

		if (list != NULL) {
			if (fgets(first, sizeof(first), list) == NULL)
				first[0] = '\0';
			fclose(list);
		}
		if ((pid = (pid_t)strtol(first, NULL, 10)) <= 0)
			return;
		kill_and_wait(pid);
	}
}

/* Let the kernel stop by itself, so that a profiler around it can write. */
static void
await_emulator(void)
{
	double deadline = monotonic_seconds() + GRACE;

	close(emulator.to);
	while (emulator.pid != 0 && !interruption &&
	    monotonic_seconds() < deadline)
		sleep_on(-1, deadline);
}

void
session_end(bool gently)
{
	double deadline = monotonic_seconds() + GRACE;
	int number = interruption;

	if (gently)
		await_emulator();
	emulator_kill();
	if (number == 0 && WIFEXITED(command_status))
		exit(WEXITSTATUS(command_status));
	if (command != 0 && !command_ended)
		kill(command, number);
	while (command != 0 && !command_ended && monotonic_seconds() < deadline)
		sleep_on(-1, deadline);
	kill_descendants();
	if (number == 0 && WTERMSIG(command_status) != SIGINT)
		exit(128 + WTERMSIG(command_status));

	/* A shell stops its script only if we die of the signal too. */
	number = number ? number : SIGINT;
	directory_remove();
	signal(number, SIG_DFL);
	sigprocmask(SIG_SETMASK, &original_mask, NULL);
	raise(number);
	exit(128 + number);
}
