#include "../../loader/sample.h"

enum { VAX_32 = 1, VAX_PLT32 = 13 };

static const struct sample_cpu cpu = {
	.machine = EM_VAX,
	.word_size = 4,
	.pointer = VAX_32,
	.call = VAX_PLT32,
	.bias = 4,
	.has_bias_in_formula = true,
	.has_lazy_binding = true,
};
SAMPLE_CPU(cpu);
