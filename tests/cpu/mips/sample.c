#include "../../loader/sample.h"

enum { LEGACY_NAN = 0x100, SOFT_FLOAT = 0x400 }; /* as in arch/mips/abi.h */

static const struct sample_cpu o32 = {
	.machine = EM_MIPS,
	.word_size = 4,
	.features = LEGACY_NAN | SOFT_FLOAT,
	.pointer = R_MIPS_32,
	.call = R_MIPS_26,
	.slot = R_MIPS_CALL16,
	.opcode = 0x0c000000,
	.gp = 0x7ff0,
	.stub = { { R_MIPS_HI16, 0 }, { R_MIPS_LO16, 4 } },
	.has_stubs = true,
};
SAMPLE_CPU(o32);

static const struct sample_cpu n64 = {
	.machine = EM_MIPS,
	.word_size = 8,
	.features = LEGACY_NAN | SOFT_FLOAT,
	.pointer = R_MIPS_64,
	.call = R_MIPS_26,
	.slot = R_MIPS_GOT_DISP,
	.opcode = 0x0c000000,
	.gp = 0x7ff0,
	.stub = { { R_MIPS_HIGHEST, 0 }, { R_MIPS_HIGHER, 4 },
	    { R_MIPS_HI16, 12 }, { R_MIPS_LO16, 20 } },
	.has_stubs = true,
};
SAMPLE_CPU(n64);
