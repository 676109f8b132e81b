/*
 * Section groups. A module keeps all of its sections, so a group matters only
 * if it is COMDAT: then its symbols may be defined elsewhere too. Afterwards
 * SHF_GROUP marks just the sections of which that is true.
 */
#include "input.h"

#define GROUP_WORD 4U

static bool
unmark_unless_comdat(struct kld_input *input, const struct kld_section *group)
{
	for (size_t at = 0; at + GROUP_WORD <= group->size; at += GROUP_WORD) {
		unsigned char word[GROUP_WORD];

		if (!kld_read(input->reader, word, sizeof(word),
			group->offset + at))
			return false;
		if (at == 0 && (KLD_GET(word) & GRP_COMDAT))
			break;
		if (at != 0 && KLD_GET(word) < input->section_count)
			input->sections[KLD_GET(word)].flags &= ~SHF_GROUP;
	}
	return true;
}

KLD_STAGE bool
kld_read_groups(struct kld_input *input)
{
	for (uint32_t i = 1; input->has_groups && i < input->section_count;
	     i++) {
		if (input->sections[i].type == SHT_GROUP &&
		    !unmark_unless_comdat(input, &input->sections[i]))
			return false;
	}
	return true;
}
