/* Error numbers in the kernel and its modules. They are NetBSD's. */
#ifndef SYS_ERRNO_H
#define SYS_ERRNO_H

#define EPERM	      1
#define ENOENT	      2
#define EINTR	      4
#define EIO	      5
#define ENXIO	      6
#define E2BIG	      7
#define ENOEXEC	      8
#define EDEADLK	      11
#define ENOMEM	      12
#define EACCES	      13
#define EFAULT	      14
#define EBUSY	      16
#define EEXIST	      17
#define ENODEV	      19
#define ENOTDIR	      20
#define EISDIR	      21
#define EINVAL	      22
#define ENOTTY	      25
#define EFBIG	      27
#define ENOSPC	      28
#define EMLINK	      31
#define ERANGE	      34
#define EAGAIN	      35
#define EOPNOTSUPP    45
#define ETIMEDOUT     60
#define ELOOP	      62
#define ENAMETOOLONG  63
#define EPROGMISMATCH 75
#define ENOSYS	      78

#endif
