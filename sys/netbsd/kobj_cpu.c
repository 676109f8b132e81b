/* What differs between CPUs: their features and their caches. */
#include <sys/param.h>
#include <sys/kernel.h>
#include <sys/xcall.h>

#include "kobj_port.h"

#include <kobj/features.h>

/* A kernel runs on no CPU older than the one that it was compiled for. */
#if defined(__aarch64__)
#define FEATURES KLD_AARCH64_ERRATUM_843419
#elif !defined(__arm__)
#define FEATURES 0
#elif __ARM_ARCH >= 7
#define FEATURES KLD_ARMV7
#elif __ARM_ARCH >= 5
#define FEATURES KLD_ARMV5
#elif defined(__ARM_ARCH_4T__)
#define FEATURES KLD_ARMV4T
#else
#define FEATURES KLD_ARMV4
#endif

#if defined(__ARMEB__) && __ARM_ARCH >= 6
const unsigned kld_netbsd_cpu_features = FEATURES | KLD_ARM_BE8;
#else
const unsigned kld_netbsd_cpu_features = FEATURES;
#endif

#if defined(__arm__) || defined(__aarch64__)
#include <arm/cpufunc.h>
#else
/* Instruction fetch sees all stores, once the CPU has taken the cross-call. */
#define cpu_idcache_wbinv_range(address, size) ((void)(address), (void)(size))
#endif

static void
sync_this_cpu(void *address, void *size)
{
	cpu_idcache_wbinv_range((vaddr_t)address, (vsize_t)size);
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
