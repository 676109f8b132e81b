# make lint. A file that clang-tidy cannot read with the workstation's flags
# gets its own in its directory's fragment: tidy/DIR/%: TIDY_FLAGS = ...

sources = $(shell find sys arch tools tests docs .ci -type f \( $(1) \))
C_FILES = $(call sources,-name '*.[ch]' -o -name '*.cc')
TIDY_FLAGS = $(HOST_CPPFLAGS)

.PHONY: lint format check-format check-shell check-manual

lint:
	tools/setup/packages.sh lint
	$(MAKE) -j$$(nproc) check-format check-shell check-manual \
	    $(addprefix tidy/,$(filter %.c,$(C_FILES)))

format:
	clang-format -i $(C_FILES)

check-format:
	@clang-format --dry-run --Werror $(C_FILES)

check-shell:
	@shellcheck -x -s sh $(call sources,-name '*.sh' -o -name run)

check-manual:
	@mandoc -Tlint -Wwarning $(call sources,-name '*.[1-9]')

tidy/%.c:
	@log=$$(clang-tidy --quiet $*.c -- -std=c11 $(TIDY_FLAGS) 2>&1) || \
	    { printf '%s\n' "$$log"; exit 1; }

# The loader is read as a CPU that uses the most of it, a handler as its own.
tidy/sys/kobj/%: TIDY_FLAGS = -Isys/include -Iarch/arm -DKLD_BIG_ENDIAN=1
tidy/sys/kobj/stub/lazy.c: TIDY_FLAGS = -Isys/include -Iarch/vax
tidy/tools/lib/target/%: TIDY_FLAGS += $(call target_cppflags,aarch64)
$(foreach name,$(TARGETS),$(foreach file,$(wildcard $(handler.$(name))/*.c),\
    $(eval tidy/$(file): TIDY_FLAGS = $$(HOST_CPPFLAGS) \
    $(call handler_cppflags,$(name)))))
