#include "sample.h"

extern const struct sample_cpu *const __start_link_set_samples[],
    *const __stop_link_set_samples[];

static const struct sample_cpu *
cpu_of(const struct target *target)
{
	for (const struct sample_cpu *const *cpu = __start_link_set_samples;
	     cpu != __stop_link_set_samples; cpu++) {
		if ((*cpu)->machine == target->machine &&
		    (*cpu)->word_size == target->word_size)
			return *cpu;
	}
	return NULL;
}

bool
has_sample(const struct target *target)
{
	return cpu_of(target) != NULL;
}

bool
has_stubs(const struct target *target)
{
	return cpu_of(target)->has_stubs;
}

bool
has_lazy_binding(const struct target *target)
{
	return cpu_of(target)->has_lazy_binding;
}

/* The tests that fail each hook need a stub of one kind or the other. */
const struct target *const *
next_tested(const struct target *const *target)
{
	while (*target != NULL &&
	    !(has_sample(*target) &&
		(has_stubs(*target) || has_lazy_binding(*target))))
		target++;
	return target;
}

static bool
has_big_endian_code(const struct target *target)
{
	return target->big_endian && !cpu_of(target)->has_little_endian_code;
}

void
add_pointer(struct builder *builder, unsigned section, uint64_t offset,
    unsigned symbol)
{
	add_reloc(builder, section, offset, cpu_of(builder->target)->pointer,
	    symbol, 0);
}

void
add_call(struct builder *builder, unsigned section, uint64_t offset,
    unsigned symbol, int64_t beyond)
{
	const struct sample_cpu *cpu = cpu_of(builder->target);

	put_number(has_big_endian_code(builder->target),
	    part(builder, section)->contents.bytes + offset, 4, cpu->opcode);
	add_reloc(builder, section, offset, cpu->call, symbol,
	    beyond - (cpu->has_bias_in_formula ? 0 : cpu->bias));
}

void
add_slot_use(struct builder *builder, unsigned section, uint64_t offset,
    unsigned symbol)
{
	add_reloc(builder, section, offset, cpu_of(builder->target)->slot,
	    symbol, 0);
}

kld_addr_t
pointer_at(const struct recorder *recorder, kld_addr_t address)
{
	return get_number(recorder->target->big_endian,
	    bytes_at(recorder, address), recorder->target->word_size);
}

kld_addr_t
call_at(const struct recorder *recorder, kld_addr_t address)
{
	const struct target *target = recorder->target;
	const struct sample_cpu *cpu = cpu_of(target);
	uint64_t word = get_number(has_big_endian_code(target),
	    bytes_at(recorder, address), 4);
	int64_t distance = (int64_t)(word << (64 - cpu->bits)) >>
	    (64 - cpu->bits);

	address += cpu->bias + (kld_addr_t)distance * (cpu->opcode ? 4 : 1);
	return target->word_size == 4 ? (uint32_t)address : address;
}

kld_addr_t
slot_used_at(const struct recorder *recorder, kld_addr_t address)
{
	return address +
	    (kld_addr_t)(int32_t)get_number(recorder->target->big_endian,
		bytes_at(recorder, address), 4);
}

unsigned
add_text(struct builder *builder, const char *name, size_t size)
{
	unsigned text = add_section(builder, name, SHT_PROGBITS, TEXT, size);

	add_symbol(builder, "$a", LOCAL, text, 0);
	return text;
}

/* A section that holds one pointer. */
static unsigned
add_holder(struct builder *builder, const char *name, uint32_t type,
    uint32_t flags, unsigned symbol)
{
	unsigned section = add_section(builder, name, type, flags,
	    builder->target->word_size);

	add_pointer(builder, section, 0, symbol);
	return section;
}

void
begin_sample(struct builder *b, const struct target *target, uint32_t encoding,
    const char *import)
{
	const char *const imports[] = { "near", "far", "far16", import };
	unsigned text, hot, init, entry, symbol, section;

	begin_object(b, target, encoding);
	text = add_text(b, ".text", 64);
	hot = add_text(b, ".text.hot", 16);
	init = add_text(b, ".init.text", 16);
	entry = add_symbol(b, "entry", FUNCTION, hot, 0);
	add_symbol(b, "setup", FUNCTION, init, 0);
	add_call(b, init, 0, entry, 0);
	for (size_t i = 0; i < 4; i++) {
		symbol = add_symbol(b, imports[i], GLOBAL, SHN_UNDEF, 0);
		add_call(b, text, 12 * i, symbol, 0);
		add_call(b, text, 12 * i + 4, symbol, 0);
		add_slot_use(b, text, 12 * i + 8, symbol);
	}
	add_call(b, hot, 0, add_symbol(b, "absent", WEAK, SHN_UNDEF, 0), 0);
	add_call(b, hot, 4, add_symbol(b, "fallback", WEAK, text, 48), 0);

	section = add_section(b, ".bss", SHT_NOBITS, DATA, 40);
	add_holder(b, ".data", SHT_PROGBITS, DATA,
	    add_symbol(b, "counter", GLOBAL, section, 8));
	symbol = add_symbol(b, "common", GLOBAL, SHN_COMMON, 16);
	SET_SYMBOL(b, symbol, st_size, 24);
	add_holder(b, ".init.data", SHT_PROGBITS, DATA, symbol);
	add_holder(b, "link_set", SHT_PROGBITS, RODATA, entry);
	add_holder(b, ".rodata", SHT_PROGBITS, RODATA,
	    add_symbol(b, "__stop_link_set", GLOBAL, SHN_UNDEF, 0));
	add_holder(b, "link_set", SHT_PROGBITS, RODATA, symbol);
	add_holder(b, ".init_array.101", SHT_INIT_ARRAY, DATA, entry);
	add_holder(b, ".dtors", SHT_PROGBITS, DATA, entry);
	section = add_holder(b, ".index", SHT_PROGBITS, RODATA | SHF_LINK_ORDER,
	    entry);
	SET_SECTION(b, section, sh_link, hot);
	add_holder(b, ".debug_info", SHT_PROGBITS, 0, entry);
}

#define ORDER "# Hot first.\nentry\n.[a-d]*\n*\n.rodata\n"

const struct kld_order_text sample_order = { "order", ORDER,
	sizeof(ORDER) - 1 };
