#include <string.h>

#include "lib/cli.h"
#include "sample.h"

extern const struct sample_cpu *const __start_link_set_samples[],
    *const __stop_link_set_samples[];

const struct sample_cpu *
cpu_of(const struct target *target)
{
	for (const struct sample_cpu *const *cpu = __start_link_set_samples;
	     cpu != __stop_link_set_samples; cpu++) {
		if ((*cpu)->machine == target->machine &&
		    (*cpu)->word_size == target->word_size)
			return *cpu;
	}
	errx(1, "no tests/cpu/*/sample.c describes %s", target->name);
}

unsigned
lazy_if_possible(const struct target *target)
{
	return cpu_of(target)->has_lazy_binding ? KLD_LAZY : 0;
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

/* A handler undoes the shift of a field in an instruction, but not of data. */
static kld_addr_t
field_at(const struct recorder *recorder, uint32_t number, kld_addr_t address)
{
	const struct reloc_type *type = target_type(recorder->target, number);

	return (kld_addr_t)recorder->target->get_addend(number,
		   bytes_at(recorder, address))
	    << (type->is_data ? type->shift : 0);
}

static kld_addr_t
wrapped(const struct recorder *recorder, kld_addr_t address)
{
	return recorder->target->word_size == 4 ? (uint32_t)address : address;
}

/* A call that does not count from its place replaces that place's low bits. */
kld_addr_t
call_at(const struct recorder *recorder, kld_addr_t address)
{
	const struct sample_cpu *cpu = cpu_of(recorder->target);
	const struct reloc_type *type = target_type(recorder->target,
	    cpu->call);
	kld_addr_t field = field_at(recorder, cpu->call, address);

	if (type->origin[0] == '\0')
		return address ^ (address ^ field) % (1UL << type->bits);
	return wrapped(recorder, address + cpu->bias + field);
}

kld_addr_t
slot_used_at(const struct recorder *recorder, kld_addr_t address,
    kld_addr_t got)
{
	const struct sample_cpu *cpu = cpu_of(recorder->target);
	const char *origin = target_type(recorder->target, cpu->slot)->origin;
	kld_addr_t slot = field_at(recorder, cpu->slot, address);

	if (cpu->slot_bits != 0)
		return got + (slot - got) % (1UL << cpu->slot_bits);
	if (origin[0] == '\0')
		return slot;
	return slot + (strcmp(origin, " - P") == 0 ? address : got + cpu->gp);
}

kld_addr_t
stub_destination(const struct recorder *recorder,
    const struct kld_stub_info *stub)
{
	const struct sample_cpu *cpu = cpu_of(recorder->target);
	kld_addr_t sum = 0;

	if (cpu->stub[0].type == 0)
		return pointer_at(recorder,
		    stub->address + stub->size - cpu->word_size);
	for (size_t i = 0; i < COUNT_OF(cpu->stub) && cpu->stub[i].type; i++)
		sum += field_at(recorder, cpu->stub[i].type,
		    stub->address + cpu->stub[i].offset);
	return wrapped(recorder, sum);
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
