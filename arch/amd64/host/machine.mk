KOBJ_MACHINES += host
KOBJ_CC.host = $(CC)
# Under --far, only position-independent code can reach the kernel's data.
KOBJ_CFLAGS.host = -fpic

target.host = amd64
flags.host = -D_GNU_SOURCE -U_FORTIFY_SOURCE -fpie $(CFLAGS)
kernels.host = host host-far
kernel_link.host = -no-pie
kernel_link.host-far = -pie
tidy.host = -D_GNU_SOURCE
can_build.host = $(findstring linux,\
	$(filter x86_64-%,$(shell $(KOBJ_CC.host) -dumpmachine)))
compiler_hint.host = use gcc or clang on x86-64 Linux

driver.host = native
summary.host = a process, with all of your privileges
cores.host = native
traits.host = stubs no-execute division-trap
clang.host = x86_64-linux-gnu
