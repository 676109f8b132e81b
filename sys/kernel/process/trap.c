/*
 * Signals, as traps. A break is SIGUSR1. No handler returns: each ends in
 * machine_throw().
 */
#include <asm/siginfo.h>
#include <asm/signal.h>

#include "process.h"

#ifndef SIGNAL_BITS
#define SIGNAL_BITS 64
#endif
#define SET_BYTES (SIGNAL_BITS / 8)
#define SET_WORDS (SET_BYTES / sizeof(long))

/* What rt_sigaction takes. Its mask, and its restorer if any, stay zero. */
struct action {
#ifdef SIGACTION_FLAGS_FIRST
	unsigned flags;
	uintptr_t handler;
#else
	uintptr_t handler;
	unsigned long flags;
#endif
	unsigned long rest[1 + SET_WORDS];
};

static void
set_handler(long number, uintptr_t handler)
{
	const struct action action = { .handler = handler,
		.flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER };

	/* Some CPUs take a restorer before the size, and some after it. */
	if (SYSCALL(rt_sigaction, number, (long)&action, 0, SET_BYTES,
		SET_BYTES) != 0)
		process_fail("catch signals");
}

static void
explain_memory_fault(struct trap *trap, const kld_addr_t *address)
{
	/* On PowerPC, qemu-user gives no address for a fetch. */
	if (*address == trap->pc || !is_executable(trap->pc)) {
		trap->cause = "jump to memory that is not executable";
		return;
	}
	trap->address = address;
	trap->cause = is_read_only(*address) ? "write to read-only memory" :
					       "access to unmapped memory";
}

static void
handle(int number, siginfo_t *info, void *context)
{
	kld_addr_t address = (kld_addr_t)info->si_addr;
	struct trap trap = { 0 };

	machine_allow_breaks(false);
	cpu_read_context(context, &trap);
	if (number == SIGSEGV)
		explain_memory_fault(&trap, &address);
	else if (number == SIGBUS)
		trap.cause = "misaligned access";
	else if (number == SIGFPE)
		trap.cause = "division by zero or overflow";
	else if (number != SIGUSR1)
		trap.cause = "illegal instruction";
	kernel_trap(&trap);
}

void
traps_init(void)
{
	static const int numbers[] = { SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP,
		SIGUSR1 };
	static _Alignas(64) char trap_stack[1 << 16];
	const stack_t stack = { .ss_sp = trap_stack,
		.ss_size = sizeof(trap_stack) };

	machine_allow_breaks(false);
	if (SYSCALL(sigaltstack, (long)&stack) != 0)
		process_fail("set a stack for signals");
	for (size_t i = 0; i < sizeof(numbers) / sizeof(numbers[0]); i++)
		set_handler(numbers[i], (uintptr_t)handle);
}

/* Ignoring a signal discards one that is pending. */
void
traps_forget_break(void)
{
	set_handler(SIGUSR1, (uintptr_t)SIG_IGN);
	set_handler(SIGUSR1, (uintptr_t)handle);
}

void
machine_allow_breaks(bool allow)
{
	static const unsigned long breaks[SET_WORDS] = { 1UL << (SIGUSR1 - 1) };

	SYSCALL(rt_sigprocmask, allow ? SIG_UNBLOCK : SIG_BLOCK, (long)breaks,
	    0, SET_BYTES);
}

/* GCC knows how to save and restore each CPU's registers. */
void
machine_try(void (*function)(void *), void *arg, void **handle_out)
{
	void *state[5];

	*handle_out = state;
	if (__builtin_setjmp(state) == 0)
		function(arg);
	*handle_out = NULL;
}

void
machine_throw(void *state)
{
	__builtin_longjmp(state, 1);
}
