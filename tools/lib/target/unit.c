/*
 * One target's loader, and what the commands need of it, as a single unit. All
 * its names are static, so the targets can share a program. The build defines
 * TARGET.
 */
#define KLD_PER_TARGET static
#define KLD_CROSS

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "../../../sys/kobj/kobj.c"

#include <stubs.c>

#include "crel.c"
#include "fold.c"
#include "measure.c"
#include "plan.c"
#include "reader.c"
#include "survey.c"
#include "types.c"
#include "writer.c"
/* NOLINTEND(bugprone-suspicious-include) */

static const struct cpu_model models[] = { CPU_MODELS{ 0 } };

static bool
is_machine(unsigned machine)
{
	return CPU_IS_MACHINE(machine);
}

#define PASTE(a, b)	 a##b
#define TEXT_OF(word)	 #word
#define SYMBOL_FOR(name) PASTE(target_, name)
#define NAME_FOR(name)	 TEXT_OF(name)

const struct target SYMBOL_FOR(TARGET) = {
	.name = NAME_FOR(TARGET),
	.machine = CPU_MACHINE,
	.word_size = KLD_WORD,
	.big_endian = KLD_BIG_ENDIAN,
	.mode_bit = CPU_MODE_BIT,
	.prefers_rel = CPU_PREFERS_REL,
	.adds_fields = CPU_ADDS_FIELDS,
	.text_flags = CPU_TEXT_FLAGS,
	.conventions = CPU_CONVENTIONS,
	.types = types,
	.refused_types = refused_types,
	.models = models,
	.is_machine = is_machine,
	.refusal = kld_type_refusal,
	.load = kld_load,
	.affix = kld_affix,
	.can_install = kld_can_install,
	.install = kld_install,
	.peek = kld_peek,
	.measure = measure,
	.read_sections = read_section_table,
	.read_symbols = read_symbol_table,
	.read_relocs = read_reloc_table,
	.close = close_reading,
	.arrange = arrange,
	.find_type = find_type,
	.get_addend = get_addend,
	.put_addend = put_addend,
	.may_omit_bias = may_omit_bias,
	.open_survey = open_survey,
	.finish_survey = finish_survey,
	.close_survey = close_survey,
	.writer = &record_writer,
};
