#include <string.h>

#include "../../sys/kobj/elf_constants.h"
#include "lib/cli.h"
#include "lib/target.h"

enum { ORDER_AT = 5, MACHINE_AT = 18 };

extern const struct target target_arm, target_armeb, target_aarch64,
    target_aarch64eb, target_amd64, target_vax, target_i386;

const struct target *const targets[] = { &target_arm, &target_armeb,
	&target_aarch64, &target_aarch64eb, &target_amd64, &target_vax,
	&target_i386, NULL };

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
	unsigned machine;
	bool big;

	if (size < MACHINE_AT + 2 || memcmp(bytes, ELFMAG, SELFMAG) != 0) {
		bool begun = size >= SELFMAG && !memcmp(bytes, ELFMAG, SELFMAG);

		warnx("%s: %s", path,
		    begun ? "the file is truncated" : "not an ELF file");
		return NULL;
	}
	big = bytes[ORDER_AT] == ELFDATA2MSB;
	machine = (unsigned)bytes[MACHINE_AT + !big] << 8 |
	    bytes[MACHINE_AT + big];
	for (const struct target *const *t = targets; *t != NULL; t++) {
		if ((*t)->machine == machine &&
		    (!best || (*t)->big_endian == big))
			best = *t;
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
