/*
 * Padding that the assembler leaves to the linker. Where linkers may shorten
 * code, the assembler cannot align it. It writes the most padding that could
 * be needed, and marks that with a relocation. The surplus must be cut out.
 *
 * Few modules have any, so it is not sought. It is found while the first image
 * is relocated, and a second image is then made without it.
 */
#ifndef KOBJ_RELOC_PADDING_H
#define KOBJ_RELOC_PADDING_H

#include "../image/image.h"

#define KLD_CUTS_PADDING \
	(CPU_HAS_PADDING && KLD_CONFIG_PLAIN && KLD_CONFIG_RELAYOUT)

/* So many bytes of a section go, from an offset in the file's contents. */
struct kld_cut {
	uint32_t start, size;
	uint32_t kept; /* the padding that stays, which ends at the start */
	uint32_t earlier; /* the sum of the section's earlier cuts */
};

struct kld_cuts {
	struct kld_cut *all; /* in order */
	uint32_t count;
};

struct kld_padding {
	struct kld_cuts *by_section; /* NULL until some padding is found */
	bool has_surplus, is_cut;
};

KLD_INLINE bool
kld_is_padding(const struct kld_reloc *reloc)
{
	return CPU_HAS_PADDING && reloc->type == CPU_PADDING_TYPE;
}

/* The cuts that have been made in a section, or NULL. */
KLD_INLINE const struct kld_cuts *
kld_cuts_of(const struct kld_padding *padding, uint32_t section)
{
	return padding->is_cut && padding->by_section[section].count != 0 ?
	    &padding->by_section[section] :
	    NULL;
}

/* Where an offset in the file's contents of a section lies in the image's. */
KLD_STAGE kld_word_t kld_after_cuts(const struct kld_padding *,
    uint32_t section, kld_word_t offset);
/* Shorten the sections and move their symbols. False if nothing changes. */
KLD_STAGE bool kld_make_cuts(struct kld_padding *, const struct kld_plan *);
/* Give each section that has been cut its contents. */
KLD_STAGE bool kld_copy_around_cuts(const struct kld_padding *,
    const struct kld_image *, const struct kld_input *);

#endif
