/*
 * NetBSD's kobj(9). The caller holds the kernconfig lock. A load or an affix
 * that fails has destroyed the object.
 */
#include <sys/param.h>
#include <sys/kauth.h>
#include <sys/kmem.h>
#include <sys/vnode.h>

#include "kobj_port.h"

#define EXPORT_BUCKETS 1024

static struct kld_node *export_buckets[EXPORT_BUCKETS];
static struct kld_table exports = { .buckets = export_buckets,
	.mask = EXPORT_BUCKETS - 1 };

/* DTrace reads this section, which lacks SHF_ALLOC. */
static const char *const extra_sections[] = { ".SUNW_ctf", NULL };

static void
print(void *cookie __unused, const char *text, size_t size)
{
	printf("%.*s", (int)size, text);
}

/* Once the file is closed, its place in struct kobj holds the image. */
static struct kobj_image *
image_of(kobj_t ko)
{
	return ko->ko_source;
}

static struct kobj_image *
create_image(void)
{
	struct kobj_image *image = kmem_zalloc(sizeof(*image), KM_SLEEP);
	struct kld_port *port = &image->port;

	port->cookie = image;
	port->alloc = kld_netbsd_alloc;
	port->free = kld_netbsd_free;
	port->map = kld_netbsd_map;
	port->unmap = kld_netbsd_unmap;
	port->sync = kld_netbsd_sync;
	port->protect = kld_netbsd_protect;
	port->print = print;
	port->symbols = &exports;
	port->resolve = kld_netbsd_resolve;
	port->page_size = PAGE_SIZE;
	port->features = kld_netbsd_cpu_features;
	port->extra_sections = extra_sections;
	kld_netbsd_wish(port);
	return image;
}

/* Free what is left when the loader's object is gone. */
static void
destroy(kobj_t ko)
{
	kmem_free(image_of(ko), sizeof(struct kobj_image));
	kmem_free(ko, sizeof(*ko));
}

static int
read_file(void *cookie, void *buffer, size_t size, size_t offset)
{
	kobj_t ko = cookie;

	/* Under DIAGNOSTIC, ko_read insists on filling only a segment. */
	ko->ko_data_address = (vaddr_t)buffer;
	ko->ko_data_size = size;
	return ko->ko_read(ko, &buffer, size, (off_t)offset, false);
}

static int
describe_source(kobj_t ko, struct kld_source *source)
{
	struct vattr attributes;
	int error;

	if (ko->ko_type == KT_MEMORY) {
		source->memory = ko->ko_source;
		source->size = ko->ko_memsize == -1 ?
		    MIN(KLD_MAX_FILE_SIZE, 0 - (vaddr_t)ko->ko_source) :
		    (size_t)ko->ko_memsize;
		return 0;
	}
	error = VOP_GETATTR(ko->ko_source, &attributes, kauth_cred_get());
	if (error != 0)
		return error;
	source->read = read_file;
	source->cookie = ko;
	/* A size_t may be too narrow, and any size past the limit will do. */
	source->size = (size_t)MIN(attributes.va_size, KLD_MAX_FILE_SIZE + 1);
	return 0;
}

static void
note_segment(kobj_t ko, enum kld_segment which, vaddr_t *address, size_t *size)
{
	struct kld_memory memory = kld_segment(image_of(ko)->object, which);

	*address = memory.address;
	*size = memory.size;
}

int
kobj_load(kobj_t ko)
{
	struct kobj_image *image = create_image();
	struct kld_request request = { .name = ko->ko_name,
		.flags = KLD_NEVER_YIELD };
	int error;

	error = describe_source(ko, &request.source);
	if (error == 0)
		error = kld_load(&image->port, &request, &image->object);
	if (ko->ko_close != NULL)
		ko->ko_close(ko);
	ko->ko_source = image;
	if (error != 0) {
		destroy(ko);
		return error;
	}
	note_segment(ko, KLD_TEXT, &ko->ko_text_address, &ko->ko_text_size);
	note_segment(ko, KLD_RODATA, &ko->ko_rodata_address,
	    &ko->ko_rodata_size);
	note_segment(ko, KLD_DATA, &ko->ko_data_address, &ko->ko_data_size);
	return 0;
}

int
kobj_load_mem(kobj_t *kop, const char *name, void *base, ssize_t size)
{
	kobj_t ko = kmem_zalloc(sizeof(*ko), KM_SLEEP);

	kobj_setname(ko, name);
	ko->ko_type = KT_MEMORY;
	ko->ko_source = base;
	ko->ko_memsize = size;
	*kop = ko;
	return kobj_load(ko);
}

int
kobj_affix(kobj_t ko, const char *name)
{
	int error;

	strlcpy(ko->ko_name, name, sizeof(ko->ko_name));
	error = kld_affix(image_of(ko)->object);
	if (error != 0) {
		destroy(ko);
		return error;
	}
	error = kld_netbsd_publish(ko, image_of(ko));
	if (error != 0)
		kobj_unload(ko);
	return error;
}

void
kobj_unload(kobj_t ko)
{
	kld_netbsd_withdraw(ko);
	kld_unload(image_of(ko)->object);
	destroy(ko);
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

int
kobj_find_section(kobj_t ko, const char *name, void **address, size_t *size)
{
	struct kld_memory section;

	if (!kld_find_section(image_of(ko)->object, name, &section))
		return ENOENT;
	if (address != NULL)
		*address = section.bytes;
	if (size != NULL)
		*size = section.size;
	return 0;
}

/* Until it is affixed, an object goes by the last part of its path. */
void
kobj_setname(kobj_t ko, const char *path)
{
	const char *slash = strrchr(path, '/');

	strlcpy(ko->ko_name, slash == NULL ? path : slash + 1,
	    sizeof(ko->ko_name));
}
