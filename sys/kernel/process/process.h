/*
 * The reference kernel as a Linux process with no C library, for any CPU.
 * A machine's folder supplies what is declared here under "cpu_", _start,
 * machine_sync(), and a cpu.h that defines these:
 *
 *	NEAR_ARENA	an address within a call's reach of the kernel
 *	FAR_ARENA	one beyond that reach
 *
 * Where Linux differs on its CPU, cpu.h also defines these:
 *
 *	SIGNAL_BITS		the size of a set of signals, if it is not 64
 *	SIGACTION_FLAGS_FIRST	if the flags come before the handler
 */
#ifndef PROCESS_PROCESS_H
#define PROCESS_PROCESS_H

#include <cpu.h>

/*
 * The stack has a guard at each end, so it may grow either way. These are
 * offsets in process_stack.
 */
#define STACK_GUARD 0x10000
#define STACK_LOW   STACK_GUARD
#define STACK_HIGH  (STACK_LOW + 0x60000)

#ifndef __ASSEMBLER__
#include <asm/unistd.h>

#include "machine.h"

extern char __executable_start[], etext[];
extern char process_stack[STACK_HIGH + STACK_GUARD];

/* _start calls this, with the stack pointer at one end of the stack. */
NORETURN void process_main(void);

/* This returns a number from -4095 to -1 if the call fails. */
long cpu_syscall(long number, const long arguments[6]);
#define SYSCALL(name, ...) \
	cpu_syscall(__NR_##name, (const long[6]){ __VA_ARGS__ })

/* Set a trap's pc and link from the third argument of a signal handler. */
void cpu_read_context(const void *context, struct trap *);

/* memory.c */
void memory_init(void);
bool is_on_stack(kld_addr_t);
bool is_read_only(kld_addr_t);
bool is_executable(kld_addr_t);

/* trap.c */
void traps_init(void);
void traps_forget_break(void);

/* main.c: this ends the process with a message. */
NORETURN void process_fail(const char *what);
#endif

#endif
