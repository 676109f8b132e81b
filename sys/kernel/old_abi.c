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

#define ELF_FLAGS_OFFSET 36
#define EF_ARM_EABIMASK	 0xff000000U

/* The loader maps a module straight after its file is opened. */
static bool opened_is_old, mapped_is_old[ARENA_PAGES];

static bool *
mark_of(kld_addr_t first_page)
{
	return &mapped_is_old[first_page / PAGE_BYTES % ARENA_PAGES];
}

int
old_abi_note_file(const struct kld_source *source)
{
	uint32_t flags = 0;
	int error = 0;

	if (!HAS_OLD_ABI || source->size < ELF_FLAGS_OFFSET + sizeof(flags))
		return 0;
	if (source->memory != NULL)
		memcpy(&flags, (const char *)source->memory + ELF_FLAGS_OFFSET,
		    sizeof(flags));
	else
		error = source->read(source->cookie, &flags, sizeof(flags),
		    ELF_FLAGS_OFFSET);
	opened_is_old = (flags & EF_ARM_EABIMASK) == 0;
	return error;
}

void
old_abi_note_memory(const struct kld_memory *memory)
{
	if (HAS_OLD_ABI)
		*mark_of(memory->address) = opened_is_old;
}

bool
has_old_abi(const struct kld_object *object)
{
	return HAS_OLD_ABI && object != NULL &&
	    *mark_of(kld_segment(object, KLD_TEXT).address);
}
