# The machines. Each machine.mk adds to KOBJ_MACHINES, and gives the compiler
# and the flags for modules, KOBJ_CC.NAME and KOBJ_CFLAGS.NAME. It holds no
# rules, because module.mk reads it too. docs/machines.md lists the variables.

KOBJ_MACHINE_FILES := $(sort $(wildcard $(patsubst %sys/kernel/../../,%,\
	$(dir $(lastword $(MAKEFILE_LIST)))../../)arch/*/*/machine.mk))
KOBJ_MACHINES :=

# A machine's folder is that of the file that adds it.
define kobj_read_machine
include $(1)
$$(foreach name,$$(KOBJ_MACHINES),\
    $$(eval folder.$$(name) ?= $(1:/machine.mk=)))
endef
$(foreach file,$(KOBJ_MACHINE_FILES),$(eval $(call kobj_read_machine,$(file))))
