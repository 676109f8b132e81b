/*
 * The life of an object in NetBSD's kobj(9). The caller holds the kernconfig
 * lock. A load or an affix that fails has destroyed the object.
 */
#include <sys/param.h>
#include <sys/kmem.h>

#include "kobj_port.h"

/* DTrace reads this section, which lacks SHF_ALLOC. */
static const char *const extra_sections[] = { KLD_NETBSD_CTF, NULL };

static void
print(void *cookie __unused, const char *text, size_t size)
{
	printf("%.*s", (int)size, text);
}

/* Until it is affixed, an object goes by the last part of its path. */
struct kobj_image *
kld_netbsd_create(const char *path)
{
	struct kobj_image *image = kmem_zalloc(sizeof(*image), KM_SLEEP);
	struct kld_port *port = &image->port;
	const char *slash = strrchr(path, '/');

	strlcpy(image->ko.ko_name, slash == NULL ? path : slash + 1,
	    sizeof(image->ko.ko_name));
	port->cookie = image;
	port->sync = kld_netbsd_sync;
	port->print = print;
	port->resolve = kld_netbsd_resolve;
	port->features = kld_netbsd_cpu_features;
	port->extra_sections = extra_sections;
	kld_netbsd_supply_memory(port);
	return image;
}

static void
note_segment(const struct kobj_image *image, enum kld_segment which,
    vaddr_t *address, size_t *size)
{
	struct kld_memory memory = kld_segment(image->object, which);

	*address = memory.address;
	*size = memory.size;
}

int
kld_netbsd_load(struct kobj_image *image, struct kld_request *request)
{
	kobj_t ko = &image->ko;
	int error;

	request->name = ko->ko_name;
	request->flags = KLD_NEVER_YIELD | KLD_PORT_EXPORTS;
	error = kld_load(&image->port, request, &image->object);
	if (error == 0)
		error = kld_netbsd_check_duplicates(image);
	if (error != 0)
		return error;
	note_segment(image, KLD_TEXT, &ko->ko_text_address, &ko->ko_text_size);
	note_segment(image, KLD_RODATA, &ko->ko_rodata_address,
	    &ko->ko_rodata_size);
	note_segment(image, KLD_DATA, &ko->ko_data_address, &ko->ko_data_size);
	return kld_netbsd_keep_sections(image);
}

/* A size of -1 means that it is unknown. */
int
kobj_load_mem(kobj_t *kop, const char *name, void *base, ssize_t size)
{
	struct kobj_image *image = kld_netbsd_create(name);
	struct kld_request request = { .source.memory = base };
	int error;

	request.source.size = size == -1 ?
	    MIN(KLD_MAX_FILE_SIZE, 0 - (vaddr_t)base) :
	    (size_t)size;
	*kop = &image->ko;
	error = kld_netbsd_load(image, &request);
	if (error != 0)
		kobj_unload(*kop);
	return error;
}

/* Once ksyms has the symbols, the loader's own copy of them can go. */
int
kobj_affix(kobj_t ko, const char *name)
{
	struct kobj_image *image = kld_netbsd_image(ko);
	int error;

	strlcpy(ko->ko_name, name, sizeof(ko->ko_name));
	image->sees_modules = true;
	error = kld_affix(image->object);
	if (error != 0)
		image->object = NULL;
	else if ((error = kld_netbsd_publish(image)) == 0)
		error = kld_trim(image->object);
	if (error != 0)
		kobj_unload(ko);
	return error;
}

/* This also clears away an object that was only partly made. */
void
kobj_unload(kobj_t ko)
{
	struct kobj_image *image = kld_netbsd_image(ko);

	kld_netbsd_withdraw(ko);
	kld_netbsd_forget_sections(image);
	if (image->object != NULL)
		kld_unload(image->object);
	kmem_free(image, sizeof(*image));
}

int
kobj_stat(kobj_t ko, vaddr_t *address, size_t *size)
{
	if (address != NULL)
		*address = ko->ko_text_address;
	if (size != NULL)
		*size = ko->ko_text_size;
	return 0;
}
