/* Signals, as traps. A break is SIGUSR1. */
#include <sys/resource.h>

#include <setjmp.h>
#include <signal.h>
#include <ucontext.h>

#include "host.h"

#define STACK_LIMIT (8UL << 20)

/* Bits of a page fault's error code. */
enum { FAULT_PRESENT = 0x1, FAULT_WRITE = 0x2, FAULT_FETCH = 0x10 };

static sigset_t breaks;

static const char *
memory_cause(greg_t error)
{
	if (error & FAULT_FETCH)
		return "jump to memory that is not executable";
	return error & FAULT_PRESENT && error & FAULT_WRITE ?
	    "write to read-only memory" :
	    "access to unmapped memory";
}

__attribute__((no_sanitize("address", "undefined"))) static void
handle(int number, siginfo_t *info, void *context)
{
	const greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
	kld_addr_t address = (kld_addr_t)info->si_addr;
	kld_addr_t stack = (kld_addr_t)registers[REG_RSP];
	struct trap trap = { .pc = (kld_addr_t)registers[REG_RIP] };
	bool stack_overflowed = false;

	if (number == SIGSEGV || number == SIGBUS) {
		trap.cause = memory_cause(registers[REG_ERR]);
		if (info->si_code == SI_KERNEL)
			trap.cause = "wild pointer or privileged instruction";
		else if (address != trap.pc)
			trap.address = &address;
		stack_overflowed = address - stack + STACK_LIMIT <
		    2 * STACK_LIMIT;
	} else if (number == SIGFPE) {
		trap.cause = "division by zero or overflow";
	} else if (number != SIGUSR1) {
		trap.cause = "illegal instruction";
	}
	if (!stack_overflowed)
		trap.link = *(const kld_addr_t *)stack;
	kernel_trap(&trap);
}

void
traps_init(void)
{
	static const int numbers[] = { SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP,
		SIGUSR1 };
	static char trap_stack[1 << 17];
	const stack_t stack = { trap_stack, 0, sizeof(trap_stack) };
	const struct rlimit limit = { STACK_LIMIT, STACK_LIMIT };
	struct sigaction action = { .sa_flags = SA_SIGINFO | SA_ONSTACK |
		    SA_NODEFER };

	sigemptyset(&breaks);
	sigaddset(&breaks, SIGUSR1);
	machine_allow_breaks(false);
	setrlimit(RLIMIT_STACK, &limit);
	sigaltstack(&stack, NULL);
	action.sa_sigaction = handle;
	action.sa_mask = breaks;
	for (size_t i = 0; i < sizeof(numbers) / sizeof(numbers[0]); i++)
		sigaction(numbers[i], &action, NULL);
}

void
traps_forget_break(void)
{
	const struct timespec now = { 0 };

	sigtimedwait(&breaks, NULL, &now);
}

void
machine_allow_breaks(bool allow)
{
	sigprocmask(allow ? SIG_UNBLOCK : SIG_BLOCK, &breaks, NULL);
}

void
machine_try(void (*function)(void *), void *arg, void **handle)
{
	sigjmp_buf state;

	*handle = &state;
	if (sigsetjmp(state, 0) == 0)
		function(arg);
	*handle = NULL;
}

void
machine_throw(void *handle)
{
	siglongjmp(*(sigjmp_buf *)handle, 1);
}
