# The NetBSD port, built for the workstation against doubles of the kernel.

NETBSD = $(BUILD)/netbsd
NETBSD_HEADERS = $(addprefix $(NETBSD)/include/,arm/cpufunc.h uvm/uvm_extern.h \
	$(patsubst %,sys/%.h,kauth kernel kmem kobj_impl ksyms null param \
	stdarg stdint types vmem vnode xcall))
NETBSD_CPU := $(subst x86_64,amd64,$(shell uname -m))
NETBSD_CPPFLAGS = -ffreestanding -I$(NETBSD)/include -Itests/netbsd/doubles \
	-Isys/include -Isys/netbsd -Iarch/$(NETBSD_CPU)
NETBSD_SOURCES = $(filter-out %/kobj_absent.c,\
	$(wildcard sys/netbsd/*.c) $(LOADER_SOURCES))

# Each of NetBSD's headers stands for one of the compiler's, or for kernel.h.
STAND_IN = kernel.h
$(NETBSD)/include/sys/std%.h: STAND_IN = $(@F)
$(NETBSD)/include/sys/null.h: STAND_IN = stddef.h
$(NETBSD)/include/sys/types.h: STAND_IN = stdbool.h

$(NETBSD_HEADERS):
	@mkdir -p $(@D)
	@echo '#include <$(STAND_IN)>' >$@

$(NETBSD)/%.o: %.c | $(NETBSD_HEADERS)
	@mkdir -p $(@D)
	$(CC) $(STRICT) $(NETBSD_CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(NETBSD)/%.kmod: tests/netbsd/modules/%.c tests/netbsd/modules/modinfo.h
	@mkdir -p $(@D)
	$(CC) $(STRICT) -O2 -fpie -c -o $@ $<

$(TESTS)/netbsd/t_contract: $(NETBSD_SOURCES:%.c=$(NETBSD)/%.o) \
	$(call host_objects,$(wildcard tests/netbsd/doubles/*.c))
$(TESTS)/netbsd/t_absent: $(NETBSD)/sys/netbsd/kobj_absent.o

test-programs: $(NETBSD_HEADERS) $(patsubst tests/netbsd/modules/%.c,\
	$(NETBSD)/%.kmod,$(wildcard tests/netbsd/modules/*.c))

tidy/sys/netbsd/%: TIDY_FLAGS = $(NETBSD_CPPFLAGS)
$(addprefix tidy/,$(wildcard sys/netbsd/*.c)): $(NETBSD_HEADERS)
