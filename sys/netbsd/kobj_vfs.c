/*
 * Loading a module from a file, in the order that NAME.order beside it gives.
 */
#include <sys/param.h>
#include <sys/fcntl.h>
#include <sys/kauth.h>
#include <sys/kmem.h>
#include <sys/namei.h>
#include <sys/vnode.h>

#include "kobj_port.h"

#define MODULE_SUFFIX ".kmod"
#define ORDER_SUFFIX  ".order"

/* The vnode is left locked. */
static int
open_vnode(struct pathbuf *path, int lookup_flags, struct vnode **vnode)
{
#if __NetBSD_Version__ >= 999008600
	return vn_open(NULL, path, lookup_flags, FREAD, 0, vnode, NULL, NULL);
#else
	struct nameidata lookup;
	int error;

	NDINIT(&lookup, LOOKUP, FOLLOW | lookup_flags, path);
	error = vn_open(&lookup, FREAD, 0);
	if (error == 0)
		*vnode = lookup.ni_vp;
	return error;
#endif
}

static int
read_file(void *vnode, void *buffer, size_t size, size_t offset)
{
	size_t unread;
	int error = vn_rdwr(UIO_READ, vnode, buffer, (int)size, (off_t)offset,
	    UIO_SYSSPACE, IO_NODELOCKED, kauth_cred_get(), &unread, curlwp);

	return error == 0 && unread != 0 ? EINVAL : error;
}

static void
close_file(const struct kld_source *file)
{
	VOP_UNLOCK(file->cookie);
	vn_close(file->cookie, FREAD, kauth_cred_get());
}

static int
open_file(const char *name, bool nochroot, struct kld_source *file)
{
	struct pathbuf *path = pathbuf_create(name);
	struct vattr attributes;
	struct vnode *vnode;
	int error;

	if (path == NULL)
		return ENOMEM;
	error = open_vnode(path, nochroot ? NOCHROOT : 0, &vnode);
	pathbuf_destroy(path);
	if (error != 0)
		return error;
	*file = (struct kld_source){ .read = read_file, .cookie = vnode };
	error = VOP_GETATTR(vnode, &attributes, kauth_cred_get());
	if (error != 0) {
		close_file(file);
		return error;
	}
	/* A size_t may be too narrow, and any size past the limit will do. */
	file->size = (size_t)MIN(attributes.va_size, KLD_MAX_FILE_SIZE + 1);
	return 0;
}

/* The caller frees the text, even after a failure. */
static int
read_order(const struct kld_port *port, bool nochroot,
    struct kld_order_text *order)
{
	struct kld_source file;
	char *text;
	int error = open_file(order->name, nochroot, &file);

	if (error != 0)
		return error == ENOENT || error == ENAMETOOLONG ? 0 : error;
	if (file.size > port->limits.order_size) {
		error = EFBIG;
	} else if (file.size != 0) {
		order->text = text = port->alloc(port->cookie, file.size);
		order->size = file.size;
		error = text == NULL ?
		    ENOMEM :
		    read_file(file.cookie, text, file.size, 0);
	}
	close_file(&file);
	return error;
}

/* Only a module whose name ends in .kmod has an order file. */
static bool
name_order(char *name, const char *path)
{
	size_t length = strlen(path), suffix = strlen(MODULE_SUFFIX);

	if (length < suffix ||
	    strcmp(path + length - suffix, MODULE_SUFFIX) != 0)
		return false;
	strlcpy(name, path, length + 1);
	strlcpy(name + length - suffix, ORDER_SUFFIX, sizeof(ORDER_SUFFIX));
	return true;
}

/*
 * The order is read first, since to look up a name with another vnode locked
 * could deadlock. Its error matters only if the module itself can be opened.
 */
static int
load_file(struct kobj_image *image, const char *path, bool nochroot,
    char *order_name)
{
	struct kld_order_text order = { .name = order_name };
	struct kld_request request = { .order_arg = &order };
	int error, order_error = 0;

	if (name_order(order_name, path))
		order_error = read_order(&image->port, nochroot, &order);
	if (order.size != 0)
		request.order = kld_order_by_text;
	error = open_file(path, nochroot, &request.source);
	if (error == 0) {
		if ((error = order_error) == 0)
			error = kld_netbsd_load(image, &request);
		else
			kld_print(&image->port,
			    "cannot read the order file %s (error %u)\n",
			    order_name, (unsigned)error);
		close_file(&request.source);
	}
	if (order.text != NULL)
		kmem_free(__UNCONST(order.text), order.size);
	return error;
}

int
kobj_load_vfs(kobj_t *kop, const char *path, const bool nochroot)
{
	size_t name_size = strlen(path) + sizeof(ORDER_SUFFIX);
	struct kobj_image *image;
	char *order_name;
	int error;

	if (strrchr(path, '/') == NULL)
		return ENOENT;
	image = kld_netbsd_create(path);
	order_name = kmem_alloc(name_size, KM_SLEEP);
	error = load_file(image, path, nochroot, order_name);
	kmem_free(order_name, name_size);
	if (error == 0)
		*kop = &image->ko;
	else
		kobj_unload(&image->ko);
	return error;
}
