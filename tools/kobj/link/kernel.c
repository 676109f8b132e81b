/* A kernel's global symbols, and how they are read from its ELF file. */
#include <string.h>

#include "lib/cli.h"
#include "lib/text.h"
#include "link.h"

/* Each of so many symbols may come to have an alias. */
void
kernel_make_room(struct kernel *kernel, size_t count)
{
	size_t buckets = 1;

	while (buckets < 2 * (count + kernel->module_symbols))
		buckets *= 2;
	kernel->table.buckets = ecalloc(buckets, sizeof(struct kld_node *));
	kernel->table.mask = buckets - 1;
	kernel->symbols = ecalloc(2 * count, sizeof(*kernel->symbols));
	kernel->copies = ecalloc(count, sizeof(*kernel->copies));
}

char *
kernel_copy(struct kernel *kernel, const char *name)
{
	size_t size = strlen(name) + 1;

	return kernel->copies[kernel->copy_count++] = memcpy(ecalloc(size, 1),
		   name, size);
}

/* The result is the symbol that has the name. A strong one beats a weak one. */
static struct kernel_symbol *
enter(struct kernel *kernel, const char *name, kld_addr_t address,
    unsigned flags)
{
	struct kernel_symbol *ours = &kernel->symbols[kernel->count];
	struct kld_definition *first;

	ours->definition = (struct kld_definition){ .address = address,
		.flags = flags };
	first = kld_define(&kernel->table, &ours->definition, name);
	if (first == NULL)
		return &kernel->symbols[kernel->count++];
	if (first->flags & ~flags & KLD_WEAK) {
		first->address = address;
		first->flags = flags;
	}
	return (struct kernel_symbol *)first;
}

bool
kernel_define(struct kernel *kernel, const char *name, kld_addr_t address,
    unsigned flags)
{
	return enter(kernel, name, address, flags)->definition.address ==
	    address ||
	    (flags & KLD_WEAK);
}

void
kernel_alias(struct kernel *kernel, const char *name,
    const struct kld_definition *whole, bool yields)
{
	const struct kernel_symbol *next = &kernel->symbols[kernel->count];
	struct kernel_symbol *holder = enter(kernel, name, whole->address,
	    whole->flags);

	if (holder == next)
		holder->is_alias = true;
	else if (holder->definition.address != whole->address &&
	    !(whole->flags & KLD_WEAK) && (holder->is_alias || !yields))
		holder->ambiguous = kernel->any_ambiguous = true;
}

void
kernel_occupy(struct kernel *kernel, kld_addr_t end)
{
	if (end > kernel->end)
		kernel->end = end;
}

static void
add_default_versions(struct kernel *kernel)
{
	for (size_t i = 0, count = kernel->count; i < count; i++) {
		const struct kld_definition *whole =
		    &kernel->symbols[i].definition;

		if (strstr(whole->node.name, "@@") != NULL) {
			char *name = kernel_copy(kernel, whole->node.name);

			cut_default_version(name);
			kernel_alias(kernel, name, whole, true);
		}
	}
}

static bool
add_elf_symbol(struct kernel *kernel, const struct elf_symbol *symbol)
{
	unsigned binding = ELF_ST_BIND(symbol->info);
	unsigned type = ELF_ST_TYPE(symbol->info);
	const char *fault = "is defined twice";

	if (!elf_is_offered(symbol))
		return true;
	if (kernel->elf.type == ET_REL && symbol->special != SHN_ABS)
		fault = "has no address yet; name a linked kernel";
	else if (kernel_define(kernel, symbol->name, symbol->value,
		     (type == STT_FUNC ? KLD_FUNCTION : 0) |
			 (binding == STB_GLOBAL ? 0 : KLD_WEAK)))
		return true;
	fprintf(stderr, "kobj: %s: ", kernel->elf.file.path);
	quote_name(symbol->name);
	fprintf(stderr, " %s\n", fault);
	return false;
}

/* The other byte order or word size of a CPU may have no target of its own. */
static bool
check_target(const struct file *file, const struct target *target)
{
	const struct target *theirs = target_of(file->path, file->bytes,
	    file->size);
	bool big;

	if (theirs == NULL)
		return false;
	big = file->bytes[ELF_ORDER_AT] == ELFDATA2MSB;
	if (theirs->machine == target->machine && big != target->big_endian)
		warnx("%s: the kernel is %s-endian, and the module %s-endian",
		    file->path, big ? "big" : "little", big ? "little" : "big");
	else if (theirs != target)
		warnx("%s: the kernel is for the CPU %s, and the module for %s",
		    file->path, theirs->name, target->name);
	else if (4 * file->bytes[ELF_CLASS_AT] != (int)target->word_size)
		warnx("%s: the module is %u-bit, and the kernel is not",
		    file->path, 8 * target->word_size);
	else
		return true;
	return false;
}

static bool
read_elf(struct kernel *kernel, const struct file *file,
    const struct target *target)
{
	struct elf *elf = &kernel->elf;

	if (!check_target(file, target) || !elf_open(elf, file) ||
	    !elf_read_symbols(elf))
		return false;
	if (elf->symbol_table == 0) {
		warnx(
		    "%s: it has no symbol table; name a kernel that is not stripped",
		    file->path);
		return false;
	}
	for (uint32_t i = 1; i < elf->section_count; i++) {
		if (elf->sections[i].flags & SHF_ALLOC)
			kernel_occupy(kernel,
			    elf->sections[i].address + elf->sections[i].size);
	}
	if (!kernel_read_port(kernel))
		return false;
	if (kernel->symbols != NULL)
		return true;
	kernel_make_room(kernel, elf->symbol_count);
	for (uint32_t i = 1; i < elf->symbol_count; i++) {
		if (!add_elf_symbol(kernel, &elf->symbols[i]))
			return false;
	}
	add_default_versions(kernel);
	return true;
}

bool
kernel_open(struct kernel *kernel, const struct file *file,
    const struct target *target, size_t module_symbols)
{
	*kernel = (struct kernel){ .path = file->path,
		.module_symbols = module_symbols };
	if (strncmp(file->bytes, ELFMAG, SELFMAG) == 0)
		return read_elf(kernel, file, target);
	return kernel_read_text(kernel, file, target);
}

void
kernel_close(struct kernel *kernel)
{
	elf_close(&kernel->elf);
	free(kernel->table.buckets);
	free(kernel->symbols);
	free(kernel->mappings);
	free(kernel->extra_sections);
	while (kernel->copy_count > 0)
		free(kernel->copies[--kernel->copy_count]);
	free(kernel->copies);
}
