# make conformance. SETS narrows it: make conformance SETS='armel vax'

JUDGE = $(TESTS)/conformance/judge

.PHONY: conformance

$(JUDGE): $(call host_objects,$(wildcard tests/conformance/judge/*.c)) \
    $(TOOL_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

test-programs: $(JUDGE) $(TESTS)/conformance/sets.txt

$(TESTS)/conformance/sets.txt: tests/conformance/sets.txt
	@mkdir -p $(@D)
	cp $< $@

conformance:
	tools/setup/packages.sh build run test
	$(if $(filter vax%,$(or $(SETS),vax)),tools/setup/vax-toolchain.sh)
	$(MAKE) -j$$(nproc) all $(JUDGE)
	JUDGE=$(abspath $(JUDGE)) tests/conformance/run.sh $(SETS)
