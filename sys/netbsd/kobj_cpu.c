/* What differs between CPUs: their features and their caches. */
#include <sys/param.h>
#include <sys/kernel.h>
#include <sys/xcall.h>

#include <uvm/uvm_extern.h>

#include "kobj_port.h"

#include <kobj/features.h>

#if defined(__arm__)

/* A kernel runs on no CPU older than the one that it was compiled for. */
#if __ARM_ARCH >= 7
#define MODEL KLD_ARMV7
#elif __ARM_ARCH >= 6
#define MODEL KLD_ARMV6
#elif __ARM_ARCH >= 5
#define MODEL KLD_ARMV5
#elif defined(__ARM_ARCH_4T__)
#define MODEL KLD_ARMV4T
#else
#define MODEL KLD_ARMV4
#endif

#if defined(__ARMEB__) && __ARM_ARCH >= 6
#define CODE_ORDER KLD_ARM_BE8
#else
#define CODE_ORDER 0
#endif

/*
 * No function of the kernel takes a float, and a module must ask before it uses
 * the FPU. So it does not matter how a module was told to treat floats.
 */
#define FEATURES                                                  \
	(MODEL | CODE_ORDER | KLD_ARM_FPU | KLD_ARM_CORE_FLOATS | \
	    KLD_ARM_VFP_FLOATS)

#elif defined(__aarch64__)
#define FEATURES KLD_AARCH64_ERRATUM_843419
#else
#define FEATURES 0
#endif

const unsigned kld_netbsd_cpu_features = FEATURES;

/* The statements of SYNC make a CPU fetch the text that was just written. */
#if defined(__arm__) || defined(__aarch64__)
#include <arm/cpufunc.h>
#define SYNC(start, size) cpu_idcache_wbinv_range(start, size)

#elif defined(__i386__) || defined(__x86_64__)
/* Only the Pentium 4's trace cache needs this. */
#include <machine/cpufunc.h>
#define SYNC(start, size) wbinvd()

#elif defined(__alpha__)
#include <machine/alpha_cpu.h>
#define SYNC(start, size) alpha_pal_imb()

#elif defined(__hppa__)
#include <machine/cpufunc.h>
#define SYNC(start, size)                      \
	fdcache(HPPA_SID_KERNEL, start, size); \
	ficache(HPPA_SID_KERNEL, start, size)

#elif defined(__m68k__) && !defined(__mc68010__)
/* The first call pushes the copyback cache of a 68040 or 68060 to memory. */
#include <m68k/cacheops.h>
#define SYNC(start, size) \
	DCIS();           \
	ICIA()

#elif defined(__mips__)
#include <mips/cache.h>
#define SYNC(start, size)       \
	mips_icache_sync_all(); \
	mips_dcache_wbinv_all()

#elif defined(__powerpc__)
#include <machine/cpu.h>
#define SYNC(start, size) __syncicache((void *)(start), size)

#elif defined(__riscv)
/* The second is fence.i, which an assembler may know only as an extension. */
#define SYNC(start, size)                                              \
	__asm__ volatile("fence rw, rw; .insn i 0x0f, 1, x0, x0, 0" :: \
			     : "memory")

#elif defined(__sh__)
#include <sh3/cache.h>
#define SYNC(start, size) sh_icache_sync_range(start, size)

#elif defined(__sparc__) || defined(__vax__) || defined(__m68k__)
/*
 * A SPARC's pmap flushes what it must as each page is entered anew. A VAX needs
 * only the REI that ends the cross-call, and a 68010 has no cache.
 */
#define SYNC(start, size) (void)0

#else
#error "kobj does not know how to keep this CPU's caches"
#endif

static void
sync_this_cpu(void *start __unused, void *size __unused)
{
	SYNC((vaddr_t)start, (vsize_t)size);
}

void
kld_netbsd_sync(void *cookie __unused, const struct kld_memory *text)
{
	void *size = (void *)text->size;

	if (cold)
		sync_this_cpu(text->bytes, size);
	else
		xc_wait(xc_broadcast(0, sync_this_cpu, text->bytes, size));
}
