# Each machine's compiler, and the flags that choose its CPU.

KOBJ_MACHINES = host shark vax aarch64 armv7 armv7eb

KOBJ_CC.host = $(CC)
KOBJ_CC.shark = arm-linux-gnueabi-gcc
KOBJ_CC.vax = vax-netbsdelf-gcc
KOBJ_CC.aarch64 = aarch64-linux-gnu-gcc
KOBJ_CC.armv7 = arm-linux-gnueabi-gcc
KOBJ_CC.armv7eb = arm-linux-gnueabi-gcc

# Under --far, only position-independent code can reach the host kernel's data.
KOBJ_CFLAGS.host = -fpic
KOBJ_CFLAGS.shark = -marm -march=armv4 -fno-pic
KOBJ_CFLAGS.vax = -U__NetBSD__
KOBJ_CFLAGS.aarch64 = -fno-pic -mno-outline-atomics
KOBJ_CFLAGS.armv7 = -marm -march=armv7-a -fno-pic
KOBJ_CFLAGS.armv7eb = $(KOBJ_CFLAGS.armv7) -mbig-endian
