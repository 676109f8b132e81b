# A second build of the loader and the tools, for tests/loader and tests/fuzz:
# Clang's, with ASan and UBSan.

SANITIZED = $(BUILD)/sanitized
SANITIZED_CC = clang-19
SANITIZED_CFLAGS = -O1 -g -fsanitize=address,undefined,fuzzer-no-link \
	-fno-sanitize-recover=all -fsanitize-coverage=trace-loads
SANITIZE = $(SANITIZED_CC) $(STRICT) $(HOST_CPPFLAGS) $(SANITIZED_CFLAGS) \
	-MMD -MP
sanitized = $(patsubst %.c,$(SANITIZED)/%.o,$(1))

SANITIZED_TARGETS = $(TARGETS:%=$(SANITIZED)/targets/%.o)
SANITIZED_OBJECTS = $(SANITIZED_TARGETS) $(call sanitized,\
	$(TOOL_LIBRARY_SOURCES) $(SHARED_LOADER_SOURCES) \
	$(addprefix tests/loader/,builder.c prelink_file.c recorder.c \
	sample.c steps.c) $(wildcard tools/kobj/prelink/*.c) \
	$(wildcard tests/cpu/*/sample.c))

$(SANITIZED)/tools/lib/target.o: $(wildcard arch/*/cpu.mk)

$(SANITIZED)/%.o: %.c
	@mkdir -p $(@D)
	$(SANITIZE) -c -o $@ $<

$(SANITIZED_TARGETS): $(SANITIZED)/targets/%.o: tools/lib/target/unit.c
	@mkdir -p $(@D)
	$(SANITIZE) $(call target_cppflags,$*) -c -o $@ $<
