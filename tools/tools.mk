# The commands: each is a directory here, linked with what is in tools/lib.

COMMANDS = $(patsubst tools/%/main.c,%,$(wildcard tools/*/main.c))
host_objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

target_cppflags = $(call handler_cppflags,$(1)) -DTARGET=$(1)

TOOL_LIBRARY = $(BUILD)/obj/libtools.a
TOOL_LIBRARY_SOURCES = $(wildcard tools/lib/*.c)

# The rest of the loader is compiled for each target, through unit.c.
SHARED_LOADER_SOURCES = $(filter-out sys/kobj/kobj.c,$(LOADER_SOURCES))
TARGET_OBJECTS = $(TARGETS:%=$(BUILD)/obj/targets/%.o)

# One file lists the targets, in each build of it.
LIST_OF_TARGETS = '-DTARGETS=$(foreach name,$(TARGETS),TARGET($(name)))'
$(BUILD)/%/tools/lib/target.o: HOST_CPPFLAGS += $(LIST_OF_TARGETS)
tidy/tools/lib/target.c: TIDY_FLAGS += $(LIST_OF_TARGETS)
$(BUILD)/obj/tools/lib/target.o: $(wildcard arch/*/cpu.mk)

$(TARGET_OBJECTS): $(BUILD)/obj/targets/%.o: tools/lib/target/unit.c
	@mkdir -p $(@D)
	$(HOST_CC) $(call target_cppflags,$*) -c -o $@ $<

$(TOOL_LIBRARY): $(TARGET_OBJECTS) $(call host_objects,$(TOOL_LIBRARY_SOURCES) \
    $(SHARED_LOADER_SOURCES))
	rm -f $@
	$(AR) rcs $@ $^

define command
all: $(BUILD)/bin/$(1)
$(BUILD)/bin/$(1): $(call host_objects,$(wildcard tools/$(1)/*.c \
    tools/$(1)/*/*.c)) $(TOOL_LIBRARY)
	@mkdir -p $$(@D)
	$$(CC) $$(CFLAGS) $$(LDFLAGS) -o $$@ $$^
endef
$(foreach name,$(COMMANDS),$(eval $(call command,$(name))))
