# The CPUs. A target is a handler with a byte order, as the tools hold it.
# Each arch/CPU/cpu.mk may set these:
#
#	TARGETS +=		its targets
#	BIG_ENDIAN_TARGETS +=	those of them that are big-endian
#	defines.TARGET		-D flags, where one handler has several forms
#	toolchain.TARGET	the prefix of the names of GNU's gcc, as and ld
#	PACKAGES +=		GROUP:PACKAGE:PROOF, as in tools/setup/packages.txt

TARGETS :=

# A target's handler is in the folder of the file that adds it.
define read_cpu
include $(1)
$$(foreach name,$$(TARGETS),$$(eval handler.$$(name) ?= $(1:/cpu.mk=)))
endef
$(foreach file,$(sort $(wildcard arch/*/cpu.mk)),\
	$(eval $(call read_cpu,$(file))))

# The flags with which anything includes a target's handler.
handler_cppflags = -I$(handler.$(1)) $(defines.$(1)) \
	-DKLD_BIG_ENDIAN=$(if $(filter $(1),$(BIG_ENDIAN_TARGETS)),1,0)

export KOBJ_PACKAGES = $(PACKAGES)
