# make install and make dist. docs/install.md says what goes where.

ROOT = $(DESTDIR)$(PREFIX)
DIST = kobj-$(VERSION)

# The loader for the workstation's own CPU, if that has a handler.
HOST_CPU := $(filter $(TARGETS),$(patsubst armv%l,arm,\
	$(patsubst i%86,i386,$(subst x86_64,amd64,$(shell uname -m)))))
LIBRARY = $(if $(HOST_CPU),$(BUILD)/lib/libkobj.a)

$(BUILD)/library/%.o: %.c
	@mkdir -p $(@D)
	$(HOST_CC) $(call handler_cppflags,$(HOST_CPU)) -fPIC -c -o $@ $<

$(BUILD)/lib/libkobj.a: $(patsubst %.c,$(BUILD)/library/%.o,\
    $(LOADER_SOURCES) $(wildcard $(HOST_CPU:%=$(handler.$(HOST_CPU))/*.c)))
	@mkdir -p $(@D)
	rm -f $@
	$(AR) rcs $@ $^

# These keep their places under share/kobj, so the manual's paths hold there.
SHARED_FILES = $(wildcard LICENSE *.md docs/*.* docs/cpus/* docs/man/* \
	docs/example/*.c docs/firmware/* \
	docs/porting/*.c docs/porting/*/* arch/*/*.[ch] sys/include/*/* \
	sys/kobj/* sys/module/* sys/netbsd/* tools/profile/*) \
	docs/example/Makefile sys/kernel/module.mk sys/kernel/machines.mk \
	$(KOBJ_MACHINE_FILES)
MODULE_MK = $(PREFIX)/share/kobj/sys/kernel/module.mk
MANUAL = $(wildcard docs/man/*.[1-9])

# Kyua refuses a program that has no case. One that is for a few machines has
# them in only_on.PROGRAM, and is installed only with one of their kernels.
INSTALLED_TESTS = $(foreach test,$(filter $(SUITE)/%,$(SH_TESTS)),\
	$(if $(filter $(or $(only_on.$(notdir $(test))),%),$(BUILT_MACHINES)),\
	$(test)))

# The arguments are the mode, the directory under the prefix, and the files.
put = $(if $(strip $(3)),install -D -m $(1) -t '$(ROOT)/$(2)' $(3),:)

# Files that keep their paths. The last argument is where those start.
put_tree = install -d '$(ROOT)/$(1)' && umask 022 && \
	tar -C $(3) -c --mode=u=rwX,go=rX $(2) | \
	tar -C '$(ROOT)/$(1)' -x --no-same-owner

.PHONY: install installed-files dist distcheck

installed-files test-programs: all $(LIBRARY) $(HELPERS) $(SUITE_SCRIPTS) \
	$(INSTALLED_TESTS) $(SUITE)/Kyuafile $(SUITE)/machines.txt

install: installed-files
	$(if $(filter /%,$(firstword $(PREFIX))),,\
	    $(error PREFIX must begin with a slash))
	@echo 'Installing into $(ROOT), with kernels for:' $(BUILT_MACHINES)
	@$(call put,755,bin,$(COMMANDS:%=$(BUILD)/bin/%))
	@$(call put,755,libexec/kobj,$(KERNEL_FILES))
	@$(call put,644,include/kobj,$(wildcard sys/include/kobj/*.h))
	@$(call put,644,lib,$(LIBRARY))
	@{ echo 'prefix=$(PREFIX)'; sed 's/@VERSION@/$(VERSION)/' \
	    tools/kobj.pc.in; } >$(BUILD)/kobj.pc
	@$(call put,644,lib/pkgconfig,$(BUILD)/kobj.pc)
	@$(foreach section,$(sort $(suffix $(MANUAL))),\
	    $(call put,644,share/man/man$(section:.%=%),\
	    $(filter %$(section),$(MANUAL))) &&) :
	@$(call put_tree,share/kobj,$(SHARED_FILES),.)
	@sed -i '/^MODULE_MK/cMODULE_MK ?= $(MODULE_MK)' \
	    '$(ROOT)/share/kobj/docs/example/Makefile'
	@$(call put,755,tests/modules,$(INSTALLED_TESTS))
	@$(call put,644,tests/modules,$(SUITE_SCRIPTS) $(SUITE)/Kyuafile)
	@umask 022 && sed -n '$(BUILT_MACHINES:%=/^% /p;)' $(SUITE)/machines.txt \
	    >'$(ROOT)/tests/modules/machines.txt'
	@sed -i '/^atf_test_program/{$(foreach test,\
	    $(notdir $(INSTALLED_TESTS)),/"$(test)"/b;) d}' \
	    '$(ROOT)/tests/modules/Kyuafile'
	@$(if $(HELPERS),\
	    $(call put_tree,tests/modules,$(HELPERS:$(SUITE)/%=%),$(SUITE)))

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/$(DIST).tar.gz --sort=name --owner=0 --group=0 \
	    --exclude='obj.*' --transform='s,^,$(DIST)/,S' \
	    $(wildcard Makefile LICENSE *.md .ci .clang-* .gitignore) \
	    arch docs sys tests tools

distcheck:
	KOBJ_DISTCHECK=full $(MAKE) check ONLY=install
