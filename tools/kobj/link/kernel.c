/* A kernel's global symbols, from its ELF file or from nm or System.map. */
#include <ctype.h>
#include <string.h>

#include "lib/cli.h"
#include "lib/text.h"
#include "link.h"

#define SHORTEST_LINE sizeof("0 T x")

static void
make_room(struct kernel *kernel, size_t count)
{
	size_t buckets = 1;

	while (buckets < 2 * (count + kernel->module_symbols))
		buckets *= 2;
	kernel->table.buckets = ecalloc(buckets, sizeof(struct kld_node *));
	kernel->table.mask = buckets - 1;
	kernel->definitions = ecalloc(count, sizeof(*kernel->definitions));
}

/* False if the name has another address, and neither is weak. */
static bool
define(struct kernel *kernel, const char *name, kld_addr_t address,
    unsigned flags)
{
	struct kld_definition *ours = &kernel->definitions[kernel->count++];
	struct kld_definition *first;

	*ours = (struct kld_definition){ .address = address, .flags = flags };
	first = kld_define(&kernel->table, ours, name);
	if (first == NULL || (flags & KLD_WEAK))
		return true;
	if (first->flags & KLD_WEAK) {
		first->address = address;
		first->flags = flags;
	}
	return first->address == address;
}

static void
occupy(struct kernel *kernel, kld_addr_t end)
{
	if (end > kernel->end)
		kernel->end = end;
}

static bool
add_elf_symbol(struct kernel *kernel, const struct elf_symbol *symbol)
{
	unsigned binding = ELF_ST_BIND(symbol->info);
	unsigned type = ELF_ST_TYPE(symbol->info);
	const char *fault = "is defined twice";

	if (binding == STB_LOCAL || type == STT_TLS || type == STT_GNU_IFUNC ||
	    (symbol->section == 0 && symbol->special == SHN_UNDEF))
		return true;
	if (kernel->elf.type == ET_REL && symbol->special != SHN_ABS)
		fault = "has no address yet; name a linked kernel";
	else if (define(kernel, symbol->name, symbol->value,
		     (type == STT_FUNC ? KLD_FUNCTION : 0) |
			 (binding == STB_GLOBAL ? 0 : KLD_WEAK)))
		return true;
	fprintf(stderr, "kobj: %s: ", kernel->elf.file.path);
	put_name(symbol->name, stderr);
	fprintf(stderr, " %s\n", fault);
	return false;
}

static bool
read_elf(struct kernel *kernel, const struct file *file,
    const struct target *target)
{
	struct elf *elf = &kernel->elf;

	if (!elf_open(elf, file) || !elf_read_symbols(elf))
		return false;
	if (elf->target != target) {
		warnx("%s: the kernel is for the CPU %s, and the module for %s",
		    file->path, elf->target->name, target->name);
		return false;
	}
	if (elf->symbol_table == 0) {
		warnx(
		    "%s: it has no symbol table; name a kernel that is not stripped",
		    file->path);
		return false;
	}
	for (uint32_t i = 1; i < elf->section_count; i++) {
		if (elf->sections[i].flags & SHF_ALLOC)
			occupy(kernel,
			    elf->sections[i].address + elf->sections[i].size);
	}
	make_room(kernel, elf->symbol_count);
	for (uint32_t i = 1; i < elf->symbol_count; i++) {
		if (!add_elf_symbol(kernel, &elf->symbols[i]))
			return false;
	}
	return true;
}

/* An address of a 32-bit CPU may have been printed with its sign extended. */
static bool
parse_address(const char *text, const struct target *target,
    kld_addr_t *address)
{
	kld_addr_t number = 0;

	if (text[0] == '0' && tolower((unsigned char)text[1]) == 'x' && text[2])
		text += 2;
	for (; *text != '\0'; text++) {
		unsigned digit = (unsigned)*text - '0';
		unsigned letter = ((unsigned)*text | ' ') - 'a';

		if ((digit > 9 && letter > 5) || number >> 60 != 0)
			return false;
		number = number << 4 | (digit > 9 ? letter + 10 : digit);
	}
	*address = target->word_size == 4 ? (uint32_t)number : number;
	return *address == number || ~number >> 31 == 0;
}

/* ADDRESS [SIZE] TYPE NAME [MODULE], or TYPE NAME for what is undefined. */
static bool
add_line(struct kernel *kernel, const struct text *text,
    const struct target *target, char **fields, size_t count)
{
	kld_addr_t address;
	char type;

	if (count == 2 && fields[0][1] == '\0' && strchr("Uvw", fields[0][0]))
		return true;
	if (count == 4 && fields[3][0] != '[') {
		fields[1] = fields[2];
		fields[2] = fields[3];
	}
	if (count < 3 || count > 4 || fields[1][1] != '\0')
		return text_error(text,
		    "expected an address, a type letter and a name, as nm prints",
		    NULL);
	if (!parse_address(fields[0], target, &address))
		return text_error(text, "not a hexadecimal address of this CPU",
		    fields[0]);
	type = fields[1][0];
	if (strchr("BbDdRrTt", type) != NULL)
		occupy(kernel, address + 1);
	if ((type < 'A' || type > 'Z' || type == 'U' || type == 'N') &&
	    type != 'u')
		return true;
	return define(kernel, fields[2], address,
		   (type == 'T' || type == 'W' ? KLD_FUNCTION : 0) |
		       (type == 'V' || type == 'W' || type == 'u' ? KLD_WEAK :
								    0)) ||
	    text_error(text, "an earlier line gives another address to",
		fields[2]);
}

static size_t
count_bytes(const struct file *file, char byte)
{
	size_t count = 0;

	for (const char *next = file->bytes; (next = strchr(next, byte));
	     next++)
		count++;
	return count;
}

/*
 * nm leaves out the low bit that marks a Thumb function. That shows where
 * many functions lie between words, as no ARM one can, and none is odd.
 */
static bool
has_lost_modes(const struct kernel *kernel)
{
	const size_t many = 8;
	size_t by_remainder[4] = { 0 };

	for (size_t i = 0; i < kernel->count; i++) {
		if (kernel->definitions[i].flags & KLD_FUNCTION)
			by_remainder[kernel->definitions[i].address % 4]++;
	}
	return by_remainder[2] >= many &&
	    by_remainder[1] + by_remainder[3] == 0;
}

static bool
read_text(struct kernel *kernel, const struct file *file,
    const struct target *target)
{
	size_t lines = 1 + count_bytes(file, '\n') + count_bytes(file, '\r'),
	       count;
	size_t most = 1 + file->size / SHORTEST_LINE;
	struct text text;
	char *fields[4];

	if (!text_open(&text, file))
		return false;
	make_room(kernel, lines < most ? lines : most);
	while ((count = text_fields(&text, fields, COUNT_OF(fields))) != 0) {
		if (!add_line(kernel, &text, target, fields, count))
			return false;
	}
	if (kernel->end == 1 && kernel->count >= 2)
		warnx("%s: every address is 0; read /proc/kallsyms as root",
		    file->path);
	else if (target->mode_bit != 0 && has_lost_modes(kernel))
		warnx("%s: this kernel has Thumb code, and the file does "
		      "not say which; name the ELF file",
		    file->path);
	else
		return true;
	return false;
}

bool
kernel_open(struct kernel *kernel, const struct file *file,
    const struct target *target, size_t module_symbols)
{
	*kernel = (struct kernel){ .module_symbols = module_symbols };
	if (strncmp(file->bytes, ELFMAG, SELFMAG) == 0)
		return read_elf(kernel, file, target);
	return read_text(kernel, file, target);
}

void
kernel_close(struct kernel *kernel)
{
	elf_close(&kernel->elf);
	free(kernel->table.buckets);
	free(kernel->definitions);
}
