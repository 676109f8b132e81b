/* A MicroVAX 3900: its memory and its exceptions. */
#include "bare/arithmetic.h"
#include "cpu.h"

#define VAX_PAGE     512UL
#define SYSTEM_SPACE 0x80000000UL
#define P1_EMPTY     0x200000U

/* Valid and modified, with the kernel's access. Any page can execute. */
#define PAGE_READ_WRITE 0x94000000U
#define PAGE_READ	0x9c000000U

/* Offsets in the system control block, in longwords. */
enum vector {
	STACK_NOT_VALID = 2,
	RESERVED_OPERAND = 6,
	ACCESS_VIOLATION = 8,
	NOT_VALID = 9,
	ARITHMETIC = 13,
	CONSOLE_INPUT = 62
};

extern const uint32_t system_control_block[];

/* One table maps RAM twice: from 0, and in system space for the far arena. */
static uint32_t pages[RAM_SIZE / VAX_PAGE];

/* GCC calls these for unsigned division. */
EXPORT_AS(__udiv, __udivsi3, KLD_FUNCTION);
EXPORT_AS(__urem, __umodsi3, KLD_FUNCTION);

void
machine_protect(kld_addr_t address, size_t size, enum page_access access)
{
	static const uint32_t bits[] = {
		[PAGE_DATA] = PAGE_READ_WRITE,
		[PAGE_RODATA] = PAGE_READ,
		[PAGE_TEXT] = PAGE_READ,
	};
	size_t first = address % SYSTEM_SPACE / VAX_PAGE;

	for (size_t i = first; i < first + size / VAX_PAGE; i++)
		pages[i] = bits[access] | (uint32_t)i;
	mtpr(0, TBIA);
}

/* The architecture asks for an REI between writing code and running it. */
void
machine_sync(kld_addr_t address, size_t size)
{
	(void)address;
	(void)size;
	__asm__ volatile("movpsl -(%%sp); pushab 1f; rei; 1:" : : : "memory");
}

void
machine_allow_breaks(bool allow)
{
	mtpr(allow ? 0 : 31, IPL);
}

static bool
is_mapped(kld_addr_t address)
{
	address %= SYSTEM_SPACE;
	return address < RAM_SIZE && pages[address / VAX_PAGE] >= SYSTEM_SPACE;
}

void
cpu_trap(unsigned vector, const kld_addr_t *frame)
{
	/* Our frame holds the interrupted one's address; that, its caller's. */
	const kld_addr_t *ours = __builtin_frame_address(0);
	const kld_addr_t *link = (const kld_addr_t *)ours[3] + 4;
	struct trap trap = { .pc = frame[0] };

	if (is_mapped((kld_addr_t)link))
		trap.link = *link;
	switch (vector) {
	case CONSOLE_INPUT:
		mfpr(RXDB);
		break;
	case ACCESS_VIOLATION:
	case NOT_VALID:
		trap.cause = is_mapped(frame[1]) ? "write to read-only memory" :
						   "access to unmapped memory";
		trap.address = &frame[1];
		trap.pc = frame[2];
		break;
	case ARITHMETIC:
		trap.cause = "division by zero or overflow";
		trap.pc = frame[1] - 1;
		break;
	case STACK_NOT_VALID:
		trap.cause = "stack overflow";
		break;
	case RESERVED_OPERAND:
		trap.cause =
		    "illegal operand, or a call of what is no function";
		break;
	default:
		trap.cause = "illegal instruction";
	}
	kernel_trap(&trap);
}

DESCRIBE_KERNEL(NEAR_ARENA, 0);

void
machine_start(void)
{
	enum { INTERRUPT_ENABLE = 0x40 };

	image_map();
	machine_protect(SIMH_MAILBOX, ARENA_OFFSET - SIMH_MAILBOX, PAGE_RODATA);
	mtpr((uintptr_t)system_control_block, SCBB);
	mtpr((uintptr_t)pages, SBR);
	mtpr(RAM_SIZE / VAX_PAGE, SLR);
	mtpr(SYSTEM_SPACE + (uintptr_t)pages, P0BR);
	mtpr(RAM_SIZE / VAX_PAGE, P0LR);
	mtpr(P1_EMPTY, P1LR);
	mtpr(1, MAPEN);
	mtpr(INTERRUPT_ENABLE, RXCS);
	image_start(SYSTEM_SPACE, 0);
}
