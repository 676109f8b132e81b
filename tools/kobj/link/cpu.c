/* What a kernel's port would say of its CPU. */
#include <string.h>

#include <kobj/features.h>

#include "lib/cli.h"
#include "link.h"

#define EM_AARCH64	   183
#define SHT_ARM_ATTRIBUTES 0x70000003U

enum {
	TAG_RAW_NAME = 4,
	TAG_NAME,
	TAG_ARCH,
	TAG_PROFILE,
	TAG_CONFORMANCE = 67
};

enum { V5T = 3, V6 = 6, V6T2 = 8, V6K, V7, V6_M, V6S_M, V7E_M, V8_M_BASE = 16 };

static const struct {
	const char *name;
	unsigned machine, features;
} cpus[] = {
	{ "armv4", EM_ARM, KLD_ARMV4 },
	{ "armv4t", EM_ARM, KLD_ARMV4T },
	{ "armv5", EM_ARM, KLD_ARMV5 },
	{ "armv6m", EM_ARM, KLD_ARMV6M | KLD_ARM_BE8 },
	{ "armv7", EM_ARM, KLD_ARMV7 | KLD_ARM_BE8 },
	{ "armv7m", EM_ARM, KLD_ARMV7M | KLD_ARM_BE8 },
	{ "cortex-a53", EM_AARCH64, KLD_AARCH64_ERRATUM_843419 },
};

/* The tags that matter come first, and are all a byte with a byte or a name. */
static void
read_attributes(const struct elf_section *section, unsigned *arch,
    unsigned *profile)
{
	/* Version, length, "aeabi", TAG_FILE, length. */
	const size_t vendor = 5, tags = 16;
	const unsigned char *bytes = section->bytes;

	if (section->size < tags || memcmp(bytes + vendor, "aeabi\0\1", 7) != 0)
		return;
	for (size_t i = tags; i + 1 < section->size; i += 2) {
		if (bytes[i] == TAG_ARCH)
			*arch = bytes[i + 1];
		else if (bytes[i] == TAG_PROFILE)
			*profile = bytes[i + 1];
		else if (bytes[i] == TAG_RAW_NAME || bytes[i] == TAG_NAME ||
		    bytes[i] == TAG_CONFORMANCE)
			i += strnlen((const char *)bytes + i + 1,
			    section->size - i - 1);
		else
			return;
	}
}

/* The least CPU that runs the module, but with BX: it may call Thumb code. */
static unsigned
arm_features(const struct elf *elf)
{
	unsigned arch = 0, profile = 0;

	for (uint32_t i = 1; i < elf->section_count; i++) {
		if (elf->sections[i].type == SHT_ARM_ATTRIBUTES)
			read_attributes(&elf->sections[i], &arch, &profile);
	}
	if (arch < V6)
		return (arch < V5T ? KLD_ARMV4T : KLD_ARMV5) |
		    (elf->code_reversed ? KLD_ARM_BE8 : 0);
	if (arch < V6T2 || arch == V6K)
		return KLD_ARMV5 | KLD_ARM_BE8;
	if (arch == V6_M || arch == V6S_M || arch == V8_M_BASE)
		return KLD_ARMV6M | KLD_ARM_BE8;
	return (profile == 'M' || arch == V7E_M ? KLD_ARMV7M : KLD_ARMV7) |
	    KLD_ARM_BE8;
}

bool
cpu_features(const struct elf *elf, const char *cpu, unsigned *features)
{
	unsigned machine = elf->target->machine;

	if (cpu == NULL) {
		*features = machine == EM_ARM ? arm_features(elf) : 0;
		return true;
	}
	for (size_t i = 0; i < COUNT_OF(cpus); i++) {
		if (cpus[i].machine == machine &&
		    strcmp(cpus[i].name, cpu) == 0) {
			*features = cpus[i].features;
			return true;
		}
	}
	warnx(
	    "%s: a module for %s cannot be linked for the CPU '%s'; see --help",
	    elf->file.path, elf->target->name, cpu);
	return false;
}
