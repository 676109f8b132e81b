/*
 * One target's loader as a single unit, so that all its names are static and
 * the targets can share a program. The build defines TARGET.
 */
#define KLD_PER_TARGET static

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "../../../sys/kobj/code_order.c"
#include "../../../sys/kobj/divert.c"
#include "../../../sys/kobj/explain.c"
#include "../../../sys/kobj/headers.c"
#include "../../../sys/kobj/howto.c"
#include "../../../sys/kobj/lazy.c"
#include "../../../sys/kobj/load.c"
#include "../../../sys/kobj/relocate.c"
#include "../../../sys/kobj/resolve.c"
#include "../../../sys/kobj/symbols.c"

#include <stubs.c>
/* NOLINTEND(bugprone-suspicious-include) */

#include "reader.h"
#include "writer.h"

#define MAIN RARE
#define RARE(number, name, operand, origin, field, range, bits, shift, align, \
    use)                                                                      \
	{ CPU_TYPE_PREFIX #name, #operand, #origin, #field, #range, number,   \
		KLD_FIELD_SIZE((int)(field)), bits, shift, align,             \
		KLD_USE_##use == KLD_USE_JUMP ||                              \
		    KLD_USE_##use == KLD_USE_CALL,                            \
		KLD_OPERAND_##operand >= KLD_OPERAND_GOT ||                   \
		    KLD_ORIGIN_##origin == KLD_ORIGIN_GOT ||                  \
		    KLD_ORIGIN_##origin == KLD_ORIGIN_GOT_PAGE },

static const struct reloc_type types[] = {
#include <types.h>
	{ 0 }
};

/* The loader's howtos are made from the same rows. */
static const struct reloc_type *
find_type(uint32_t number)
{
	const struct kld_howto *howto = kld_howto(number);

	return howto ? &types[howto - kld_howto(types[0].number)] : NULL;
}

static int64_t
get_addend(uint32_t type, const unsigned char *bytes)
{
	return (kld_signed_t)kld_get_addend(kld_howto(type), bytes);
}

static void
put_addend(uint32_t type, unsigned char *bytes, int64_t addend)
{
	kld_put_addend(kld_howto(type), bytes, (kld_word_t)addend);
}

static bool
may_omit_bias(uint32_t type)
{
	return kld_may_omit_bias(kld_howto(type));
}

#define DEFINE_TARGET(name) DEFINE_EXPANDED(name)
#define DEFINE_EXPANDED(name)                                               \
	const struct target target_##name = { #name, CPU_MACHINE, KLD_WORD, \
		KLD_BIG_ENDIAN, CPU_MODE_BIT, types, kld_load, kld_affix,   \
		read_section_table, read_symbol_table, read_reloc_table,    \
		arrange, find_type, get_addend, put_addend, may_omit_bias,  \
		&record_writer }

DEFINE_TARGET(TARGET);
