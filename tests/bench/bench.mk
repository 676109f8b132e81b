# make bench. BENCH narrows it: make bench BENCH=scaling

BENCH = cold targets loads scaling orders commands guests
BENCH_MACHINES = $(filter-out $(PROCESS_MACHINES) $(call machines_with,small),\
	$(KOBJ_MACHINES))
MEASURE = $(TESTS)/bench/measure
bench_zlib = $(abspath $(TESTS)/zlib/builds/$(1)-gcc-O2-split/zlib/zlib.kmod)

$(MEASURE): $(call host_objects,tests/bench/measure.c \
    tools/kobj/link/cpu.c $(wildcard tools/kobj/link/kernel*.c)) $(TOOL_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

$(TESTS)/bench/boot: $(call host_objects,tests/bench/boot.c) $(TOOL_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

.PHONY: bench
bench:
	tools/setup/packages.sh build run test bench
	tools/setup/vax-toolchain.sh
	@$(MAKE) -s -j$$(nproc) all $(MEASURE) $(TESTS)/bench/boot $(patsubst $(CURDIR)/%,%,\
	    $(foreach machine,$(BENCH_MACHINES),$(call bench_zlib,$(machine))))
	@export KOBJ_SOURCE=$(CURDIR) KOBJ_BUILD=$(abspath $(BUILD)) \
	    VAX_MODULE=$(call bench_zlib,vax); \
	for name in $(BENCH); do \
		tests/bench/$$name.sh $(foreach machine,$(BENCH_MACHINES),\
		    $(machine)=$(call bench_zlib,$(machine))) || exit; \
	done
