/*
 * ARM's old ABI, APCS. It aligns the stack and 64-bit values to 4 bytes where
 * the EABI has 8. Of this kernel's exports only the printf() family can tell,
 * since no other takes a 64-bit argument after a narrower one, and no
 * structure that they share holds one.
 *
 * Modules of the two ABIs may not bind to each other. So all code that runs
 * under a module's guard has that module's ABI, however it was reached.
 */
#include "kernel.h"

#ifdef __arm__
#define HAS_OLD_ABI true
#else
#define HAS_OLD_ABI false
#endif

#define EF_ARM_EABIMASK 0xff000000U

bool
has_old_abi(const struct kld_object *object)
{
	return HAS_OLD_ABI && object != NULL &&
	    (kld_elf_flags(object) & EF_ARM_EABIMASK) == 0;
}
