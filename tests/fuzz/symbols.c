/* The input is a kernel's symbols, as ELF or as text. */
#include "kobj/link/link.h"
#include "fuzz.h"

static void
read_for(const struct target *target, const uint8_t *data, size_t size)
{
	struct file file = file_of(data, size);
	struct kernel kernel;

	if (kernel_open(&kernel, &file, target, 0)) {
		for (size_t i = 0; i < kernel.count; i++) {
			const struct kld_definition *found =
			    kld_lookup(&kernel.table,
				kernel.symbols[i].definition.node.name);

			assert(found != NULL);
			assert(target->word_size == 8 ||
			    found->address <= UINT32_MAX);
		}
	}
	kernel_close(&kernel);
	free(file.bytes);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct target *target = target_of("input", data, size);

	read_for(target != NULL ? target : target_named("amd64"), data, size);
	read_for(target_named("arm"), data, size);
	return 0;
}
