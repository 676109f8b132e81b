# make bench-order: what an order gains on a real module. It takes minutes.

.PHONY: bench-order

bench-order: all
	tools/setup/packages.sh test
	tests/order/bench/build.sh $(BUILD)/bench/order
	tests/order/bench/measure.sh $(BUILD)/bench/order

# The workloads include zlib's and libiberty's headers, which are not ours.
tidy/tests/order/bench/%: TIDY_FLAGS = -ffreestanding -D_GNU_SOURCE -DHAVE_DECL_BASENAME \
	$(addprefix -isystem $(shell tests/corpus/fetch.sh sources)/,include zlib)

test-programs: $(patsubst tools/%,$(TESTS)/order/%,$(wildcard tools/profile/*))

$(TESTS)/order/profile/%: tools/profile/%
	@mkdir -p $(@D)
	cp $< $@
