/*
 * Where a module's sections lie. NetBSD asks until the module is unloaded, long
 * after the loader has given back its own tables.
 */
#include <sys/param.h>
#include <sys/kmem.h>

#include "kobj_port.h"

/* The names follow the last of these, in the same block. */
struct kobj_section {
	const char *name;
	unsigned char *start, *end;
};

int
kld_netbsd_keep_sections(struct kobj_image *image)
{
	const unsigned indices = kld_section_count(image->object);
	struct kld_section_info info;
	struct kobj_section *section;
	uint64_t size = 0;
	size_t count = 0;
	char *name;

	for (unsigned i = 0; i < indices; i++) {
		if (kld_section(image->object, i, &info)) {
			size += sizeof(*section) + strlen(info.name) + 1;
			count++;
		}
	}
	if (count == 0)
		return 0;
	section = kld_netbsd_alloc_table(image, size, "sections");
	if (section == NULL)
		return ENOMEM;
	image->sections = section;
	image->section_count = count;
	image->sections_size = (size_t)size;
	name = (char *)(section + count);
	for (unsigned i = 0; i < indices; i++) {
		if (kld_section(image->object, i, &info)) {
			*section++ = (struct kobj_section){ name,
				info.memory.bytes,
				info.memory.bytes + info.memory.size };
			name += strlcpy(name, info.name, strlen(info.name) + 1);
			name++;
		}
	}
	return 0;
}

void
kld_netbsd_forget_sections(struct kobj_image *image)
{
	if (image->sections != NULL)
		kmem_free(image->sections, image->sections_size);
}

/* The sections of a link set lie side by side, and count as one. */
int
kobj_find_section(kobj_t ko, const char *name, void **address, size_t *size)
{
	const struct kobj_image *image = kld_netbsd_image(ko);
	struct kobj_section found = { .name = NULL };

	for (size_t i = 0; i < image->section_count; i++) {
		const struct kobj_section *section = &image->sections[i];

		if (strcmp(section->name, name) != 0)
			continue;
		if (found.name == NULL) {
			found = *section;
		} else if (HAS_PREFIX(name, "link_set_")) {
			found.start = MIN(found.start, section->start);
			found.end = MAX(found.end, section->end);
		}
	}
	if (found.name == NULL)
		return ENOENT;
	if (address != NULL)
		*address = found.start;
	if (size != NULL)
		*size = (size_t)(found.end - found.start);
	return 0;
}
