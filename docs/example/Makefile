# Copy this directory, and point MODULE_MK at kobj's fragment.
#
#	make MACHINE=shark		builds obj.shark/hello/hello.kmod
#	make MACHINE=shark demo		loads it, near the kernel and far

KMOD = hello
SRCS = hello.c

MODULE_MK ?= ../../sys/kernel/module.mk
include $(MODULE_MK)

SESSION = modload -s who=$(MACHINE) hello && modstat -k && \
	modstat --map hello && kobj call hello_add 40 2 && \
	modunload hello && kobj dmesg

.PHONY: demo
demo: all
	@printf '\nNear the kernel, where its branches reach:\n'
	@kobj run --module-path $(OBJDIR) $(MACHINE) sh -c '$(SESSION)'
	@printf '\nFar from the kernel, where they may need stubs:\n'
	@kobj run --far --module-path $(OBJDIR) $(MACHINE) sh -c '$(SESSION)'
