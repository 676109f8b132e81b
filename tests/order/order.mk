# make bench-order: what an order gains on real programs. It takes minutes.

ORDER_BENCH = $(BUILD)/bench/order

.PHONY: bench-order

bench-order: $(BUILD)/bin/kobj $(ORDER_BENCH)/trace $(ORDER_BENCH)/replay
	tools/setup/packages.sh test bench
	tests/order/bench/build.sh $(ORDER_BENCH)
	tests/order/bench/measure.sh $(ORDER_BENCH)

$(ORDER_BENCH)/%: $(BUILD)/obj/tests/order/bench/%.o $(TOOL_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

# The workloads include zlib's and libiberty's headers, which are not ours.
tidy/tests/order/bench/symbols/%: TIDY_FLAGS = -D_GNU_SOURCE -DHAVE_DECL_BASENAME \
	$(addprefix -isystem $(shell tests/corpus/fetch.sh sources)/,include zlib)

test-programs: $(patsubst tools/%,$(TESTS)/order/%,$(wildcard tools/profile/*))

$(TESTS)/order/profile/%: tools/profile/%
	@mkdir -p $(@D)
	cp $< $@
