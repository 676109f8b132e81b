#include "../../loader/sample.h"

static const struct sample_cpu cpu = {
	.machine = EM_PPC,
	.word_size = 4,
	.pointer = R_PPC_ADDR32,
	.call = R_PPC_REL24,
	.slot = R_PPC_GOT16,
	.opcode = 0x48000001,
	.stub = { { R_PPC_ADDR16_HI, 10 }, { R_PPC_ADDR16_LO, 14 } },
	.has_stubs = true,
};
SAMPLE_CPU(cpu);
