/* The file side of kobj(9), which stays NetBSD's, on the workstation's files.
 */
#include <sys/stat.h>

#include <atf-c.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "doubles.h"

struct vnode {
	int descriptor;
};

struct kauth_cred *
kauth_cred_get(void)
{
	return NULL;
}

int
VOP_GETATTR(struct vnode *file, struct vattr *attributes,
    struct kauth_cred *credentials)
{
	struct stat status;

	ATF_REQUIRE(credentials == kauth_cred_get());
	ATF_REQUIRE_EQ(0, fstat(file->descriptor, &status));
	attributes->va_size = (uint64_t)status.st_size;
	return step_fails() ? EIO : 0;
}

static int
read_vnode(kobj_t ko, void **buffer, size_t size, off_t offset, bool allocate)
{
	struct vnode *file = ko->ko_source;
	vaddr_t start = (vaddr_t)*buffer;

	ATF_REQUIRE_MSG(!allocate && start >= ko->ko_data_address &&
		start + size <= ko->ko_data_address + ko->ko_data_size,
	    "a DIAGNOSTIC kernel would panic");
	if (step_fails())
		return EIO;
	if (pread(file->descriptor, *buffer, size, offset) != (ssize_t)size)
		return EINVAL;
	return 0;
}

static void
close_vnode(kobj_t ko)
{
	struct vnode *file = ko->ko_source;

	ATF_REQUIRE_EQ(0, close(file->descriptor));
	kmem_free(file, sizeof(*file));
}

int
kobj_load_vfs(kobj_t *result, const char *path, bool nochroot)
{
	struct vnode *file = kmem_alloc(sizeof(*file), KM_SLEEP);

	file->descriptor = open(path, O_RDONLY);
	ATF_REQUIRE(file->descriptor != -1 && !nochroot);
	*result = kmem_alloc(sizeof(**result), KM_SLEEP);
	**result = (struct kobj){ .ko_type = KT_VNODE,
		.ko_source = file,
		.ko_read = read_vnode,
		.ko_close = close_vnode };
	kobj_setname(*result, path);
	return kobj_load(*result);
}
