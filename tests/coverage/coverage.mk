# make coverage: the branches of the loader that its tests take.
# make mutants [MUTANTS=20] [SEED=1]: whether they miss a check that is removed.

# The tests that run the loader on the workstation, the quickest first. A program
# with counters is too large for the limits of pack/t_memory.
HOST_SUITES = loader flash/t_slots flash/t_mishaps flash/t_forgeries link \
	relocs order \
	$(filter-out %/t_memory,$(basename $(subst tests/,,$(wildcard \
	tests/pack/t_*)))) conformance
COVERAGE = $(abspath $(BUILD))/coverage
MUTANTS = 20
SEED = 1

.PHONY: coverage mutants

coverage:
	rm -rf $(COVERAGE)/counts
	$(MAKE) -j$$(nproc) BUILD=$(COVERAGE) CC=$(SANITIZED_CC) CFLAGS=-O1 \
	    COUNTS=$(COVERAGE)/counts/%4m BUILT_MACHINES='host shark' ONLY='$(HOST_SUITES)' check
	llvm-profdata-19 merge -o $(COVERAGE)/profile $(COVERAGE)/counts
	llvm-cov-19 export -instr-profile $(COVERAGE)/profile -skip-expansions \
	    $(COVERAGE)/tests/loader/t_bind >$(COVERAGE)/export.json
	awk -v missed=$(COVERAGE)/missed.txt -f tests/coverage/branches.awk \
	    $(COVERAGE)/export.json

# The targets' static functions get different names, or only one would count.
# Atomic counters are not among the reads by which some tests measure work.
ifdef COUNTS
COUNTING = -fprofile-instr-generate=$(COUNTS) -fcoverage-mapping \
	-fprofile-update=atomic
HOST_CC += $(COUNTING)
LDFLAGS += $(COUNTING)
SANITIZED_CFLAGS += $(COUNTING)
target_cppflags += -Xclang -main-file-name -Xclang $(1).c
endif

mutants:
	MAKE='$(MAKE)' tests/coverage/mutants.sh $(BUILD)/mutants $(MUTANTS) \
	    $(SEED) $(HOST_SUITES)
