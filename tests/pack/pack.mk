# make pack-corpus: pack every module of Debian's kernels, and measure it.

PACK_SAME = $(TESTS)/pack/same

.PHONY: pack-corpus

$(PACK_SAME): $(call host_objects,tests/pack/same.c tools/kobj/link/cpu.c \
    $(filter-out %/command.c,$(wildcard tools/kobj/pack/*.c))) $(TOOL_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

test-programs: $(PACK_SAME)

pack-corpus: $(PACK_SAME)
	tests/pack/corpus.sh $(PACK_SAME)
