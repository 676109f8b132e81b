# make test. Every tests/DIR/t_NAME.sh or t_NAME.c is an ATF program, built
# into $(BUILD)/tests/DIR with a copy of DIR's other scripts. A DIR/*.mk adds
# what else its tests need, as prerequisites of test-programs.

TESTS = $(BUILD)/tests
SH_TESTS = $(patsubst tests/%.sh,$(TESTS)/%,$(wildcard tests/*/t_*.sh))
C_TESTS = $(patsubst tests/%.c,$(TESTS)/%,$(wildcard tests/*/t_*.c))
TEST_DIRS = $(sort $(dir $(SH_TESTS) $(C_TESTS)))
TEST_SCRIPTS = $(foreach dir,$(TEST_DIRS),$(addprefix $(BUILD)/, \
	$(filter-out $(wildcard tests/*/t_*),\
	$(wildcard $(dir:$(BUILD)/%=%)*.sh))))

.PHONY: test test-programs check

test:
	tools/setup/packages.sh build run test
	tools/setup/vax-toolchain.sh
	$(MAKE) -j$$(nproc) check

# Without the set-up. ONLY narrows it: make check ONLY=loader/t_order
check: test-programs
	KOBJ_SOURCE=$(CURDIR) KOBJ_BUILD=$(abspath $(BUILD)) \
	    tests/run.sh $(TESTS) $(ONLY)

test-programs: all $(SH_TESTS) $(C_TESTS) $(TEST_SCRIPTS) \
	$(TESTS)/Kyuafile $(addsuffix Kyuafile,$(TEST_DIRS))

$(SH_TESTS): $(TESTS)/%: tests/%.sh
	@mkdir -p $(@D)
	{ echo '#!/usr/bin/env atf-sh'; cat $<; } >$@
	@chmod +x $@

$(TEST_SCRIPTS): $(BUILD)/%: %
	@mkdir -p $(@D)
	cp $< $@

$(C_TESTS): $(TESTS)/%: $(BUILD)/obj/tests/%.o $(TOOL_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) \
	    -latf-c

$(TESTS)/Kyuafile: $(wildcard tests/*/.)
	@mkdir -p $(@D)
	@{ echo 'syntax(2)'; printf 'include("%sKyuafile")\n' \
	    $(TEST_DIRS:$(TESTS)/%=%); } >$@

$(TESTS)/%/Kyuafile: tests/%/.
	@mkdir -p $(@D)
	@{ printf 'syntax(2)\ntest_suite("kobj")\n'; \
	    printf 'atf_test_program{name="%s"}\n' \
	    $(notdir $(filter $(@D)/%,$(SH_TESTS) $(C_TESTS))); } >$@

include tests/sanitized.mk $(wildcard tests/*/*.mk)
include $(wildcard tests/cpu/*/*.mk)
include tests/machines.mk
