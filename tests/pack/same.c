/*
 * Check that modules load to the same image, and have the same relocations,
 * after each kind of packing. Print what each kind makes of their size.
 *
 * usage: same <PATHS
 */
#include <string.h>

#include "lib/cli.h"
#include "lib/host_port.h"
#include "kobj/link/link.h"
#include "kobj/pack/pack.h"

#define BASE 0x40000000UL
#define NEAR (BASE - 0x200000)
#define FAR  0xf0000000UL /* past the reach of any branch */

#define BUCKETS 1024U

/* The original module, and a kernel that has all that it imports. */
struct trial {
	struct elf elf;
	uint64_t digest;
	unsigned features;
	struct kld_table table;
	struct kld_node *buckets[BUCKETS];
	struct kld_definition *definitions;
	struct kld_order_text order;
};

struct image {
	struct host_port host;
	struct kld_object *object;
};

static struct {
	size_t file, relocs;
} before, after[PACK_KINDS];
static size_t module_count, reloc_count, failures;

static uint64_t
digest_reloc(const struct elf *elf, const struct elf_section *table,
    const struct elf_reloc *reloc)
{
	const struct elf_symbol *symbol = &elf->symbols[reloc->symbol];
	const uint64_t facts[] = { kld_hash(elf->sections[table->info].name),
		reloc->offset, reloc->type, (uint64_t)reloc->addend,
		kld_hash(symbol->name), symbol->value, symbol->info,
		kld_hash(elf->sections[symbol->section].name) };
	uint64_t digest = 0;

	for (size_t i = 0; i < COUNT_OF(facts); i++) {
		digest = (digest + facts[i]) * 0x9e3779b97f4a7c15U;
		digest ^= digest >> 32;
	}
	return digest;
}

/* A sum over the relocations. Notes which symbols are not only called. */
static uint64_t
digest_relocs(const struct elf *elf, bool *must_be_near)
{
	uint64_t sum = 0;

	for (uint32_t i = 1; i < elf->section_count; i++) {
		struct elf_reloc *relocs;
		size_t count;

		if (!elf_holds_relocs(&elf->sections[i]))
			continue;
		if (!elf_read_relocs(elf, i, &relocs, &count))
			exit(1);
		for (size_t j = 0; j < count; j++) {
			const struct reloc_type *type = target_type(elf->target,
			    relocs[j].type);

			sum += digest_reloc(elf, &elf->sections[i], &relocs[j]);
			if (must_be_near && !(type && type->branch))
				must_be_near[relocs[j].symbol] = true;
		}
		free(relocs);
	}
	return sum;
}

/* Half of the functions are far away, so that the image has stubs. */
static void
define_imports(struct trial *trial)
{
	const struct elf *elf = &trial->elf;
	bool *must_be_near = ecalloc(elf->symbol_count, sizeof(bool));

	trial->digest = digest_relocs(elf, must_be_near);
	trial->table = (struct kld_table){ .buckets = trial->buckets,
		.mask = BUCKETS - 1 };
	trial->definitions = ecalloc(elf->symbol_count,
	    sizeof(*trial->definitions));
	for (uint32_t i = 1; i < elf->symbol_count; i++) {
		const struct elf_symbol *symbol = &elf->symbols[i];
		bool far = !must_be_near[i] && i % 2 != 0;

		if (symbol->section != 0 || symbol->special != SHN_UNDEF)
			continue;
		trial->definitions[i].address = (far ? FAR : NEAR) + 16UL * i;
		kld_define(&trial->table, &trial->definitions[i], symbol->name);
	}
	free(must_be_near);
}

/* Every other section that loads, backwards. */
static void
make_order(struct trial *trial)
{
	const struct elf *elf = &trial->elf;
	char *text;
	FILE *stream = open_memstream(&text, &trial->order.size);
	bool listed = false;

	if (stream == NULL)
		err(1, "order");
	for (uint32_t i = elf->section_count - 1; i > 0; i--) {
		if ((elf->sections[i].flags & SHF_ALLOC) && (listed = !listed))
			fprintf(stream, "%s\n", elf->sections[i].name);
	}
	fclose(stream);
	trial->order.name = "order";
	trial->order.text = text;
}

static void
load(struct image *image, struct trial *trial, const struct file *file,
    const struct kld_order_text *order)
{
	struct kld_request request = { .name = file->path,
		.source = { .memory = file->bytes, .size = file->size },
		.order = order != NULL ? kld_order_by_text : NULL,
		.order_arg = order };
	const struct target *target = trial->elf.target;

	host_port_init(&image->host);
	image->host.base = BASE;
	image->host.port.symbols = &trial->table;
	image->host.port.features = trial->features;
	if (target->load(&image->host.port, &request, &image->object) != 0 ||
	    target->affix(image->object) != 0)
		exit(1);
}

/* The segments, one after the other, with their places and sizes. */
static struct file
image_of(struct trial *trial, const struct file *file,
    const struct kld_order_text *order)
{
	struct file copy = { 0 };
	FILE *stream = open_memstream(&copy.bytes, &copy.size);
	struct image image;

	if (stream == NULL)
		err(1, "image");
	load(&image, trial, file, order);
	for (unsigned i = 0; i < KLD_SEGMENTS; i++) {
		struct kld_memory segment = kld_segment(image.object, i);

		fprintf(stream, "%lx %zx\n", segment.address, segment.size);
		fwrite(segment.bytes, 1, segment.size, stream);
	}
	fclose(stream);
	kld_unload(image.object);
	host_port_fini(&image.host);
	return copy;
}

/* Pack, and compare the result with the original and its image. */
static struct pack_result
check(struct trial *trial, const struct file *input, const struct file *wanted,
    enum pack_relocs kind, const struct kld_order_text *order)
{
	struct pack_options options = { kind, order, true };
	struct pack_result result;
	struct file found;
	struct elf elf;

	if (!pack(input, &options, &result) ||
	    !elf_open_module(&elf, &result.file))
		exit(1);
	found = image_of(trial, &result.file, NULL);
	if (found.size != wanted->size ||
	    memcmp(found.bytes, wanted->bytes, found.size) != 0 ||
	    digest_relocs(&elf, NULL) != trial->digest) {
		printf("%s: differs as %s%s\n", input->path,
		    pack_relocs_names[kind], order ? ", with an order" : "");
		failures++;
	}
	free(found.bytes);
	elf_close(&elf);
	return result;
}

static void
check_each_kind(struct trial *trial, const struct file *module)
{
	struct file wanted = image_of(trial, module, NULL);
	struct pack_result result;

	for (enum pack_relocs kind = 0; kind < PACK_KINDS; kind++) {
		result = check(trial, module, &wanted, kind, NULL);
		after[kind].file += result.file.size;
		after[kind].relocs += result.size_after;
		if (kind == PACK_CREL)
			free(
			    check(trial, &result.file, &wanted, PACK_RELA, NULL)
				.file.bytes);
		free(result.file.bytes);
	}
	before.file += module->size;
	before.relocs += result.size_before;
	reloc_count += result.reloc_count;
	free(wanted.bytes);

	wanted = image_of(trial, module, &trial->order);
	free(
	    check(trial, module, &wanted, PACK_CREL, &trial->order).file.bytes);
	free(wanted.bytes);
}

static void
check_module(const char *path)
{
	struct file module = read_file(path, KLD_MAX_FILE_SIZE);
	struct trial trial = { 0 };

	if (!elf_open_module(&trial.elf, &module) ||
	    !cpu_features(&trial.elf, NULL, NULL, &trial.features))
		exit(1);
	define_imports(&trial);
	make_order(&trial);
	check_each_kind(&trial, &module);
	module_count++;
	free((char *)trial.order.text);
	free(trial.definitions);
	elf_close(&trial.elf);
	free(module.bytes);
}

static void
print_row(const char *name, size_t relocs, size_t file)
{
	printf("%-9s %6.3f bytes each, tables %5.1f%%, files %5.1f%%\n", name,
	    (double)relocs / (double)reloc_count,
	    100 * (double)relocs / (double)before.relocs,
	    100 * (double)file / (double)before.file);
}

int
main(void)
{
	char path[BUFSIZ];

	while (fgets(path, sizeof(path), stdin) != NULL) {
		path[strcspn(path, "\n")] = '\0';
		check_module(path);
	}
	printf("%zu modules, %zu loaded relocations, %zu differences\n",
	    module_count, reloc_count, failures);
	print_row("original", before.relocs, before.file);
	for (enum pack_relocs kind = 0; kind < PACK_KINDS; kind++)
		print_row(pack_relocs_names[kind], after[kind].relocs,
		    after[kind].file);
	return finish_output() != 0 || failures != 0 || module_count == 0;
}
