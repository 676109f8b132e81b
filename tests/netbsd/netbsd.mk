# The NetBSD port, built for the workstation against doubles of the kernel.

NETBSD = $(BUILD)/netbsd
NETBSD_HEADERS = $(addprefix $(NETBSD)/include/,opt_kld.h $(sort $(shell \
	sed -n 's,^.include <\(.*/.*\)>.*,\1,p' sys/netbsd/*.[ch] | grep -v ^kobj/)))
NETBSD_CPU := $(subst x86_64,amd64,$(shell uname -m))
NETBSD_CPPFLAGS = -ffreestanding -I$(NETBSD)/include -Itests/netbsd/doubles \
	-Isys/include -Isys/netbsd -Iarch/$(NETBSD_CPU)
NETBSD_SOURCES = $(wildcard sys/netbsd/*.c) $(LOADER_SOURCES)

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

$(patsubst tests/%.c,$(TESTS)/%,$(wildcard tests/netbsd/t_*.c)): \
	$(NETBSD_SOURCES:%.c=$(NETBSD)/%.o) \
	$(call host_objects,$(wildcard tests/netbsd/doubles/*.c))

test-programs: $(NETBSD_HEADERS) $(patsubst tests/netbsd/modules/%.c,\
	$(NETBSD)/%.kmod,$(wildcard tests/netbsd/modules/*.c))

tidy/sys/netbsd/%: TIDY_FLAGS = $(NETBSD_CPPFLAGS)
$(addprefix tidy/,$(wildcard sys/netbsd/*.c)): $(NETBSD_HEADERS)
