#include "../../loader/sample.h"

enum { GOT32_PCREL = 41, SET_ULEB128 = 60, SUB_ULEB128 };

static const struct sample_cpu narrow = {
	.machine = EM_RISCV,
	.word_size = 4,
	.pointer = R_RISCV_32,
	.call = R_RISCV_JAL,
	.slot = GOT32_PCREL,
	.opcode = 0x000000ef,
	.stub = { { R_RISCV_CALL, 0 } },
	.has_stubs = true,
};
SAMPLE_CPU(narrow);

static const struct sample_cpu wide = {
	.machine = EM_RISCV,
	.word_size = 8,
	.pointer = R_RISCV_64,
	.call = R_RISCV_JAL,
	.slot = GOT32_PCREL,
	.opcode = 0x000000ef,
	.has_stubs = true,
};
SAMPLE_CPU(wide);

/* The shared sample has none of RISC-V's pairs, so this is a second. */
void
begin_riscv_sample(struct builder *b, const struct target *target,
    uint32_t encoding)
{
	unsigned text, data, high, slot, first, last;

	begin_object(b, target, encoding);
	text = add_section(b, ".text", SHT_PROGBITS, TEXT, 96);
	data = add_section(b, ".data", SHT_PROGBITS, DATA, 16);
	SET_SECTION(b, text, sh_addralign, 16);
	high = add_symbol(b, ".Lhigh", LOCAL, text, 20);
	slot = add_symbol(b, ".Lslot", LOCAL, text, 28);
	first = add_symbol(b, ".Lfirst", LOCAL, text, 0);
	last = add_symbol(b, ".Llast", LOCAL, text, 62);
	for (int i = 0; i < 20; i++)
		add_symbol(b, ".L0 ", LOCAL, text, 0);
	add_symbol(b, "local", LOCAL, text, 62);
	add_symbol(b, "entry", FUNCTION, text, 18);

	add_reloc(b, text, 0, R_RISCV_PCREL_LO12_S, high, 0);
	add_reloc(b, text, 4, R_RISCV_ALIGN, 0, 14);
	add_reloc(b, text, 20, R_RISCV_PCREL_HI20,
	    add_symbol(b, "near_data", GLOBAL, SHN_UNDEF, 0), 5);
	add_reloc(b, text, 24, R_RISCV_PCREL_LO12_I, high, 4);
	add_reloc(b, text, 28, R_RISCV_GOT_HI20,
	    add_symbol(b, "late_data", GLOBAL, SHN_UNDEF, 0), 0);
	add_reloc(b, text, 32, R_RISCV_PCREL_LO12_I, slot, 0);
	add_reloc(b, text, 36, R_RISCV_CALL_PLT,
	    add_symbol(b, "late", GLOBAL, SHN_UNDEF, 0), 0);
	add_reloc(b, text, 36, R_RISCV_RELAX, 0, 0);
	add_reloc(b, text, 44, R_RISCV_JAL,
	    add_symbol(b, "far", GLOBAL, SHN_UNDEF, 0), 0);
	add_reloc(b, text, 48, R_RISCV_ALIGN, 0, 14);
	add_reloc(b, text, 62, R_RISCV_BRANCH, first, 0);

	add_reloc(b, data, 4, SET_ULEB128, last, 0);
	add_reloc(b, data, 0, R_RISCV_ADD32, last, 0);
	add_reloc(b, data, 4, SUB_ULEB128, first, 0);
	add_reloc(b, data, 0, R_RISCV_SUB32, first, 0);
}
