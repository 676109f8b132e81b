# GNU make. Each directory's rules are in a fragment of its own.

VERSION = 0.1.0
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g -fno-plt
KOBJ_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/kobj

export KOBJ_CACHE
export PATH := $(abspath $(BUILD))/bin:$(KOBJ_CACHE)/vax-toolchain/bin:$(PATH)

STRICT = -std=c11 -Wall -Wextra -Wconversion -Wshadow -Wvla \
	-Wmissing-prototypes -Wstrict-prototypes -Werror
HOST_CPPFLAGS = -D_XOPEN_SOURCE=700 -Isys/include -Itools \
	-DKOBJ_VERSION='"$(VERSION)"' $(CPPFLAGS)
HOST_CC = $(CC) $(STRICT) $(HOST_CPPFLAGS) $(CFLAGS) -MMD -MP
LOADER_SOURCES = $(wildcard sys/kobj/*.c)

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean

all:

# Objects for the workstation.
$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(HOST_CC) -c -o $@ $<

clean:
	rm -rf $(BUILD)

include arch/cpus.mk
include tools/tools.mk
include sys/kernel/kernel.mk
include tools/kobj/run/run.mk
include tests/tests.mk
include tools/install.mk
include tools/lint.mk
-include $(shell find $(BUILD) -path $(TESTS) -prune -o -name '*.d' -print \
	2>/dev/null)
