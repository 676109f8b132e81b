/* NetBSD's words for classes and errors. */
#include "internal.h"

const char *
kmod_class_name(modclass_t modclass)
{
	static const char *const names[MODULE_CLASS_MAX] = { "any", "misc",
		"vfs", "driver", "exec", "secmodel", "bufq" };

	return modclass < MODULE_CLASS_MAX ? names[modclass] : "unknown";
}

const char *
kmod_strerror(int error)
{
	static const char *const texts[ENOSYS + 1] = {
		[EPERM] = "Operation not permitted",
		[ENOENT] = "No such file or directory",
		[EINTR] = "Interrupted system call",
		[EIO] = "Input/output error",
		[ENXIO] = "Device not configured",
		[E2BIG] = "Argument list too long",
		[ENOEXEC] = "Exec format error",
		[EDEADLK] = "Resource deadlock avoided",
		[ENOMEM] = "Cannot allocate memory",
		[EACCES] = "Permission denied",
		[EFAULT] = "Bad address",
		[EBUSY] = "Device busy",
		[EEXIST] = "File exists",
		[ENODEV] = "Operation not supported by device",
		[ENOTDIR] = "Not a directory",
		[EISDIR] = "Is a directory",
		[EINVAL] = "Invalid argument",
		[ENOTTY] = "Inappropriate ioctl for device",
		[EFBIG] = "File too large",
		[ENOSPC] = "No space left on device",
		[EMLINK] = "Too many links",
		[ERANGE] = "Result too large or too small",
		[EAGAIN] = "Resource temporarily unavailable",
		[EOPNOTSUPP] = "Operation not supported",
		[ETIMEDOUT] = "Operation timed out",
		[ELOOP] = "Too many levels of symbolic links",
		[ENAMETOOLONG] = "File name too long",
		[EPROGMISMATCH] = "Program version wrong",
		[ENOSYS] = "Function not implemented",
	};

	if (error < 0 || error > ENOSYS || texts[error] == NULL)
		return "Unknown error";
	return texts[error];
}
