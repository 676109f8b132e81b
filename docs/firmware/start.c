/* What a vendor's start-up file does. Input and output go by semihosting. */
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#define CPACR	   (*(volatile uint32_t *)0xe000ed88)
#define FPU_ACCESS (0xfU << 20)

extern char data_image[], data_start[], data_end[], end[], stack_end[];

void initialise_monitor_handles(void);
int main(void);
void reset(void);

void
reset(void)
{
#ifdef __ARM_FP
	CPACR |= FPU_ACCESS;
	__asm__ volatile("dsb; isb");
#endif
	memcpy(data_start, data_image, (size_t)(data_end - data_start));
	memset(data_end, 0, (size_t)(end - data_end));
	initialise_monitor_handles();
	_exit(main());
}

static void
fault(void)
{
	_exit(2);
}

static const struct {
	char *stack;
	void (*handlers[3])(void);
} vectors __attribute__((used, section(".vectors"))) = { stack_end,
	{ reset, fault, fault } };
