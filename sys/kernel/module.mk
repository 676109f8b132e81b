# Builds one module with GNU make. Set these, then include this file:
#
#	KMOD	the module's name
#	SRCS	its .c, .cc and .S files; by default, $(KMOD).c
#	MACHINE	one that kobj run knows; by default, host
#	OBJDIR	where all goes; by default, obj.$(MACHINE)
#
# The module is $(KMOD_FILE), so $(OBJDIR) serves as a --module-path. An order
# file named $(KMOD).order is copied beside it. KMOD_CC replaces the compiler;
# CPPFLAGS, CFLAGS and CXXFLAGS come last, and so have the last word, except over
# the flags with which a machine avoids a fault in its compiler.

KOBJ_MK := $(dir $(lastword $(MAKEFILE_LIST)))
include $(KOBJ_MK)machines.mk

MACHINE ?= host
SRCS ?= $(KMOD).c
OBJDIR ?= obj.$(MACHINE)
CFLAGS ?= -O2 -g -Wall
CXXFLAGS ?= $(CFLAGS)
KOBJ_INCLUDE ?= $(KOBJ_MK)../include
KOBJ_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/kobj
KMOD_CC ?= $(KOBJ_CC.$(MACHINE))

ifeq ($(filter $(MACHINE),$(KOBJ_MACHINES)),)
$(error MACHINE must be one of: $(KOBJ_MACHINES))
endif

export PATH := $(PATH):$(KOBJ_CACHE)/vax-toolchain/bin

KMOD_DIR = $(OBJDIR)/$(KMOD)
KMOD_FILE = $(KMOD_DIR)/$(KMOD).kmod
kmod_object = $(addprefix $(KMOD_DIR)/,$(subst /,-,$(1:=.o)))
KMOD_OBJECTS = $(call kmod_object,$(SRCS))
KMOD_COMPILE = $(KMOD_CC) $(KOBJ_CFLAGS.$(MACHINE)) -ffreestanding \
	-fno-stack-protector -fno-asynchronous-unwind-tables \
	-I$(KOBJ_INCLUDE) $(CPPFLAGS) -MMD -MP -c -o $@ $<
KMOD_FLAGS.c = $(CFLAGS)
KMOD_FLAGS.S = $(CFLAGS)
KMOD_FLAGS.cc = -fno-exceptions -fno-rtti -fno-threadsafe-statics $(CXXFLAGS)
KMOD_FLAGS.cpp = $(KMOD_FLAGS.cc)

.DELETE_ON_ERROR:
.PHONY: all clean

all: $(KMOD_FILE) $(addprefix $(KMOD_DIR)/,$(wildcard $(KMOD).order))

$(KMOD_FILE): $(KMOD_OBJECTS)
	$(KMOD_CC) $(KOBJ_CFLAGS.$(MACHINE)) $(LDFLAGS) -nostdlib -r -o $@ $^

define kmod_compile
$(call kmod_object,$(1)): $(1) | $(KMOD_DIR)
	$$(KMOD_COMPILE) $$(KMOD_FLAGS$(suffix $(1))) \
	    $$(KOBJ_FINAL_CFLAGS.$$(MACHINE))
endef
$(foreach source,$(SRCS),$(eval $(call kmod_compile,$(source))))

$(KMOD_DIR)/%.order: %.order | $(KMOD_DIR)
	cp $< $@

$(KMOD_DIR):
	mkdir -p $@

clean:
	rm -f $(KMOD_FILE) $(KMOD_DIR)/$(KMOD).order $(KMOD_OBJECTS) \
	    $(KMOD_OBJECTS:.o=.d)

-include $(KMOD_OBJECTS:.o=.d)
