/*
 * The parts of kobj run. Unless it returns bool, a function exits on failure.
 */
#ifndef RUN_RUN_H
#define RUN_RUN_H

#include <sys/types.h>

#include "lib/cli.h"
#include "lib/client.h"

/* More files of the session's directory, where the emulator runs. */
#define SESSION_KERNEL	   "kernel"
#define SESSION_BOOT_IMAGE "boot"
#define SESSION_GDB_SOCKET "gdb"

struct settings {
	const struct machine *machine;
	const struct core *core;
	char *module_path;
	char **boot; /* ends with NULL */
	unsigned long timeout; /* in seconds; 0 for none */
	bool far, count, gdb;
};

/* How a kind of emulator is started and spoken to. */
struct driver {
	void (*start)(const struct settings *, const char *kernel);
	bool (*send)(const struct frame *, bool is_request);
	bool (*receive)(void *, size_t);
	void (*interrupt)(void);
	bool stops_itself; /* when its stream ends */
};

extern const struct driver native_driver, process_driver, qemu_driver,
    simh_driver;

struct core {
	const char *name;
	const char *kernel;
};

struct machine {
	const char *name, *summary;
	const struct driver *driver;
	const char *emulator, *emulator_package, *board;
	const char *compiler_hint;
	unsigned long boot_address, boot_room; /* of the boot image */
	const char *why_no_gdb; /* NULL if it works */
	bool can_count, has_sound;
	const struct core *cores; /* the default first; ends with a NULL name */
};

/* machines.c: NULL if there is none of that name. */
const struct machine *machine_named(const char *);
const struct core *core_named(const struct machine *, const char *);
/* A table for --help, and the names of all machines or of those that count. */
char *describe_machines(void);
char *list_machines(bool only_counting);
char *own_directory(void);
char *find_kernel(const struct settings *);

/* directory.c: it is removed at exit. */
const char *directory_create(void);
void directory_remove(void);
FILE *directory_new_file(const char *name);
char *format_string(const char *, ...) __attribute__((format(printf, 1, 2)));

/* process.c: the emulator and the command, which do not outlive us. */
struct emulator {
	pid_t pid; /* 0 once it has been waited for */
	int keys, keys_unread; /* the two ends of its standard input */
	int to, from;
};
extern struct emulator emulator;

void process_init(void);
/* Its output comes by FD_FROM_KERNEL, or else by its standard output. */
void emulator_spawn(const struct machine *, const char *const *argv,
    bool by_stdout);
void emulator_type(char key);
void emulator_break(void);
void emulator_kill(void);
void command_spawn(char *const *argv);
/* Has the command ended, or a signal come? */
bool session_is_over(void);
/* Stop everything, and end as the command did. */
noreturn void session_end(bool gently);

/* Wait to read. False at the deadline, if it is not 0, or the session's end. */
bool await_input(int fd, double deadline);

/* kernel.c: the conversation, for a client: a socket, or this. */
#define OURSELVES (-1)
void kernel_connect(const struct settings *);
/* Wait for input from the emulator, and read some. Zero if there is no more. */
size_t kernel_read(void *, size_t);
bool kernel_read_all(void *, size_t);
/* Carry a request out; NULL waits for a new kernel. False if it is dead. */
bool kernel_transact(const struct frame *, int client);
void kernel_serve(int client);

/* boot.c */
struct result boot_image(const struct settings *);
bool boot(const struct settings *, size_t image_size);

#endif
