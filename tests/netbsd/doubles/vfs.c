/* namei(9) and vnode(9), on the workstation's files. */
#include <sys/stat.h>

#include <atf-c.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "doubles.h"

struct pathbuf {
	const char *text;
};

struct vnode {
	int descriptor;
};

static struct vnode *locked;

struct kauth_cred *
kauth_cred_get(void)
{
	return NULL;
}

struct pathbuf *
pathbuf_create(const char *text)
{
	struct pathbuf *path = kmem_alloc(sizeof(*path), KM_NOSLEEP);

	if (path != NULL)
		path->text = text;
	return path;
}

void
pathbuf_destroy(struct pathbuf *path)
{
	kmem_free(path, sizeof(*path));
}

int
vn_open(struct nameidata *lookup, int flags, int mode)
{
	char path[PATH_MAX];
	int descriptor;

	ATF_REQUIRE(lookup->flags & FOLLOW && flags == FREAD && mode == 0);
	ATF_REQUIRE_MSG(locked == NULL, "this lookup could deadlock");
	snprintf(path, sizeof(path), "%s%s",
	    lookup->flags & NOCHROOT ? REAL_ROOT "/" : "", lookup->path->text);
	if (step_fails())
		return EIO;
	if ((descriptor = open(path, O_RDONLY)) == -1)
		return errno;
	lookup->ni_vp = locked = kmem_alloc(sizeof(*locked), KM_SLEEP);
	locked->descriptor = descriptor;
	return 0;
}

int
VOP_GETATTR(struct vnode *file, struct vattr *attributes,
    struct kauth_cred *credentials)
{
	struct stat status;

	ATF_REQUIRE(file == locked && credentials == kauth_cred_get());
	ATF_REQUIRE_EQ(0, fstat(file->descriptor, &status));
	attributes->va_size = (uint64_t)status.st_size;
	return step_fails() ? EIO : 0;
}

int
vn_rdwr(int direction, struct vnode *file, void *buffer, int size, off_t offset,
    int space, int flags, struct kauth_cred *credentials, size_t *unread,
    struct lwp *thread)
{
	ssize_t count = pread(file->descriptor, buffer, (size_t)size, offset);

	ATF_REQUIRE(direction == UIO_READ && space == UIO_SYSSPACE);
	ATF_REQUIRE(file == locked && flags == IO_NODELOCKED);
	ATF_REQUIRE(credentials == kauth_cred_get() && thread == curlwp);
	if (count == -1)
		return errno;
	*unread = (size_t)(size - count);
	return step_fails() ? EIO : 0;
}

int
VOP_UNLOCK(struct vnode *file)
{
	ATF_REQUIRE(file == locked);
	locked = NULL;
	return 0;
}

int
vn_close(struct vnode *file, int flags, struct kauth_cred *credentials)
{
	ATF_REQUIRE(file != locked && flags == FREAD);
	ATF_REQUIRE(credentials == kauth_cred_get());
	ATF_REQUIRE_EQ(0, close(file->descriptor));
	kmem_free(file, sizeof(*file));
	return 0;
}
