# make fuzz [FUZZERS='loader order'] [FUZZ_SECONDS=600]
# What each finds worth keeping stays in $(BUILD)/fuzz for the next run.

ALL_FUZZERS = $(filter-out seeds,$(basename $(notdir \
	$(wildcard tests/fuzz/*.c))))
FUZZERS = $(ALL_FUZZERS)
FUZZ_SECONDS = 600
FUZZ = $(TESTS)/fuzz

.PHONY: fuzz

fuzz: $(FUZZERS:%=$(FUZZ)/%) $(FUZZ)/seeds
	for name in $(FUZZERS); do \
	    KOBJ_SOURCE=$(CURDIR) tests/fuzz/run.sh $(FUZZ) $$name \
	    $(BUILD)/fuzz -max_total_time=$(FUZZ_SECONDS) || exit; done

test-programs: $(ALL_FUZZERS:%=$(FUZZ)/%) $(FUZZ)/seeds

$(addprefix $(FUZZ)/,$(ALL_FUZZERS) seeds): $(FUZZ)/%: \
    $(SANITIZED)/tests/fuzz/%.o $(SANITIZED_OBJECTS)
	@mkdir -p $(@D)
	$(SANITIZED_CC) $(SANITIZED_CFLAGS) \
	    $(if $(filter seeds,$*),,-fsanitize=fuzzer) -o $@ $^

parts_of = $(call sanitized,$(filter-out %/command.c,\
	$(wildcard tools/kobj/$(1)/*.c)))

$(FUZZ)/symbols: $(call sanitized,$(wildcard tools/kobj/link/kernel*.c))
$(FUZZ)/exports: $(call parts_of,exports)
$(FUZZ)/profile: $(call parts_of,order)
$(FUZZ)/pack: $(call parts_of,pack)
$(FUZZ)/request: $(call sanitized,sys/kernel/request.c)
