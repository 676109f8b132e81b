# What the tests know of the machines, and the targets that run on only one.

# A row for each machine, with its traits. A process machine is sampled, except
# by make matrix. All are listed, so the cases of one that was not built fail.
MACHINE_LISTS = $(addsuffix /machines.txt,$(TESTS)/run $(TESTS)/modules)
machine_traits = any $(traits.$(1)) $(if $(clang.$(1)),clang) \
	$(if $(filter $(1),$(MODEL_MACHINES)),models) \
	$(if $(filter $(1),$(NARROW_MACHINES)),narrow) \
	$(if $(filter $(1),$(PROCESS_MACHINES)),sampled)

$(MACHINE_LISTS): $(KOBJ_MACHINE_FILES) tests/machines.mk \
    $(wildcard arch/*/. tests/cpu/*/*.mk)
	@mkdir -p $(@D)
	@printf '%s\n' $(foreach machine,$(KOBJ_MACHINES),\
	    '$(machine) $(strip $(call machine_traits,$(machine)))') >$@

test-programs: $(MACHINE_LISTS) $(HELPERS)

# A machine's modules in the other forms, for the suite's variants.
reformed = $(patsubst %,$(SUITE)/%.reformed,\
	$(filter-out $(call machines_with,small),$(1)))
$(foreach machine,$(BUILT_MACHINES),$(eval $(call reformed,$(machine)): \
	$(filter $(SUITE)/$(machine)/%,$(HELPERS))))

$(SUITE)/%.reformed: tests/modules/reform.sh $(BUILD)/bin/kobj
	$< $(SUITE) $*
	@touch $@

ifeq ($(KOBJ_MATRIX),full)
test-programs: $(call reformed,$(BUILT_MACHINES))
endif

.PHONY: matrix

# Every case on every machine in every variant, and every build of zlib.
matrix:
	tools/setup/packages.sh build run test
	tools/setup/vax-toolchain.sh
	KOBJ_MATRIX=full $(MAKE) -j$$(nproc) check ONLY='modules run zlib'
	KOBJ_MATRIX=full $(MAKE) -j$$(nproc) zlib-matrix

# These build no more than they need, and run the cases whose names hold a word.
scripts_in = $(filter $(1:%=$(TESTS)/%/%),$(SH_TESTS) $(TEST_SCRIPTS)) \
	$(1:%=$(TESTS)/%/Kyuafile) $(COMMANDS:%=$(BUILD)/bin/%)
run_named = KOBJ_SOURCE=$(CURDIR) KOBJ_BUILD=$(abspath $(BUILD)) \
	tests/run_named.sh $(1) $(filter $(2:%=$(TESTS)/%/%),$(SH_TESTS))

# make check-cpu/TARGET: its types, its sample of real objects, and its build.
CPU_SUITES = link relocs pack conformance port
check-cpu/%: $(call scripts_in,$(CPU_SUITES)) $(JUDGE) $(PACK_SAME)
	@$(call run_named,$*,$(CPU_SUITES))

# make check-machine/NAME: all of its cases, those of make matrix too.
MACHINE_SUITES = run modules zlib flash
define machine_check
.PHONY: check-machine/$(1)
check-machine/$(1): export ZLIB_BUILDS ?= $(filter $(1)-%,$(ZLIB_WIDE_SAMPLE))
check-machine/$(1): $(call scripts_in,$(MACHINE_SUITES)) $(MACHINE_LISTS) \
    $(call kernel_files,$(1)) $(SUITE_SCRIPTS) $(ZLIB)/native \
    $(call reformed,$(1)) \
    $(if $(filter host,$(1)),$(SANITIZED_KERNEL_FILES)) \
    $(filter $(SUITE)/$(1)/% $(TESTS)/run/$(1)/%,$(HELPERS) $(RUN_MODULES)) \
    $(call zlib_modules,$(or $(ZLIB_BUILDS),\
    $(filter $(1)-%,$(ZLIB_WIDE_SAMPLE))))
	@KOBJ_MATRIX=full $(call run_named,$(1),$(MACHINE_SUITES))
endef
$(foreach machine,$(KOBJ_MACHINES),$(eval $(call machine_check,$(machine))))
