# make conformance. SETS narrows it: make conformance SETS='armel vax'
# With PRELINK=yes, each object is prelinked first.

JUDGE = $(TESTS)/conformance/judge

.PHONY: conformance

$(JUDGE): $(call host_objects,$(wildcard tests/conformance/judge/*.c \
    tests/cpu/*/judge.c)) $(TOOL_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

$(call host_objects,tests/cpu/%/judge.c): HOST_CPPFLAGS += \
	$(call judge_cppflags,$(notdir $(@D)))
tidy/tests/cpu/%/judge.c: HOST_CPPFLAGS += $(call judge_cppflags,any)
judge_cppflags = -Itests/conformance/judge -DGNU_LD='"$(toolchain.$(1))-ld"'

test-programs: $(JUDGE)

conformance:
	tools/setup/packages.sh build run test
	$(if $(filter vax%,$(or $(SETS),vax)),tools/setup/vax-toolchain.sh)
	$(MAKE) -j$$(nproc) all $(JUDGE)
	JUDGE=$(abspath $(JUDGE)) tests/conformance/run.sh $(if $(PRELINK),-p) \
	    $(SETS)
