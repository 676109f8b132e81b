#include <string.h>

#include "../../sys/kobj/input/elf.h"
#include "../../sys/kobj/input/foreign.h"
#include "lib/cli.h"
#include "lib/target.h"

/* The build defines TARGETS as a TARGET() for each. */
#define TARGET(name) extern const struct target target_##name;
TARGETS
#undef TARGET

#define TARGET(name) &target_##name,
const struct target *const targets[] = { TARGETS NULL };
#undef TARGET

const struct target *
target_named(const char *name)
{
	const struct target *const *target = targets;

	while (*target != NULL && strcmp((*target)->name, name) != 0)
		target++;
	return *target;
}

/* A loader of the right CPU can say best what else is wrong. */
const struct target *
target_of(const char *path, const void *file, size_t size)
{
	const unsigned char *bytes = file;
	const struct target *best = NULL;
	int best_likeness = 0;
	unsigned machine;
	bool big;

	if (size < ELF_MACHINE_AT + 2 || memcmp(bytes, ELFMAG, SELFMAG) != 0) {
		bool begun = size >= SELFMAG && !memcmp(bytes, ELFMAG, SELFMAG);

		warnx("%s: %s", path,
		    begun ? "the file is truncated" :
			    kld_describe_foreign(file, size));
		return NULL;
	}
	big = bytes[ELF_ORDER_AT] == ELFDATA2MSB;
	machine = (unsigned)bytes[ELF_MACHINE_AT + !big] << 8 |
	    bytes[ELF_MACHINE_AT + big];
	for (const struct target *const *t = targets; *t != NULL; t++) {
		/* The class is 1 for words of 4 bytes, and 2 for 8. */
		int likeness = 1 + ((*t)->big_endian == big) +
		    2 * ((*t)->word_size == 4U * bytes[ELF_CLASS_AT]);

		if ((*t)->is_machine(machine) && likeness > best_likeness) {
			best = *t;
			best_likeness = likeness;
		}
	}
	if (best == NULL)
		warnx(
		    "%s: built for a CPU that has no handler (ELF machine %u)",
		    path, machine);
	return best;
}

const struct reloc_type *
target_type(const struct target *target, uint32_t number)
{
	return target->find_type(number);
}
