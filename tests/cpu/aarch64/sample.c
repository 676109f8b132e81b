#include "../../loader/sample.h"

enum { GOTPCREL32 = 315 };

static const struct sample_cpu cpu = {
	.machine = EM_AARCH64,
	.word_size = 8,
	.pointer = R_AARCH64_ABS64,
	.call = R_AARCH64_CALL26,
	.slot = GOTPCREL32,
	.opcode = 0x94000000,
	.has_little_endian_code = true,
	.has_stubs = true,
};
SAMPLE_CPU(cpu);
