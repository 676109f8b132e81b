# zlib as one module, compiled from Debian's source. A build's name lists its
# choices: MACHINE-COMPILER-LEVEL-CODE-SECTIONS-INSTRUCTIONS.

ZLIB = $(TESTS)/zlib
ZLIB_SOURCE = $(KOBJ_CACHE)/corpus/sources/zlib
ZLIB_FILES = adler32 crc32 zutil trees deflate inftrees inffast inflate
ZLIB_CPPFLAGS = -DZ_SOLO -DHAVE_MEMCPY -isystem $(ZLIB_SOURCE)

zlib.O0 = -O0
zlib.O2 = -O2
zlib.Os = -Os
zlib.pic = -fPIC
zlib.nopic = -fno-pic
zlib.split = -ffunction-sections -fdata-sections
zlib.thumb = -mthumb $(if $(filter shark,$(1)),-march=armv4t)
zlib.crel = -Wa,--crel,--allow-experimental-crel

times = $(foreach left,$(1),$(addprefix $(left)-,$(2)))
zlib_choices = $(call times,$(call times,$(call times,$(1),O0 O2 Os),\
	pic nopic),split whole)
zlib_builds = $(call times,$(call zlib_choices,\
	$(call times,$(1),gcc $(if $(clang.$(1)),clang))),\
	$(if $(filter shark armv7%,$(1)),arm thumb,plain))

ZLIB_MACHINES = $(filter-out $(call machines_with,small),$(BUILT_MACHINES))
ZLIB_MATRIX = $(foreach machine,$(ZLIB_MACHINES),\
	$(call zlib_builds,$(machine)))
# Each machine's gcc-O2-split, with its own default code, is ordered and packed.
ZLIB_SAMPLE = $(filter $(ZLIB_MACHINES:=-%),\
	$(KOBJ_MACHINES:=-gcc-O2-split) \
	shark-gcc-Os-pic-whole-thumb shark-clang-O0-nopic-whole-arm-crel \
	armv7-clang-Os-pic-split-thumb-crel \
	armv7eb-clang-O0-pic-whole-thumb-crel \
	aarch64-clang-Os-pic-whole-crel host-clang-O0-nopic-whole-crel \
	vax-gcc-Os-nopic-whole)
# make check-machine adds PIC and -Os to a process machine's one build.
ZLIB_WIDE_SAMPLE = $(ZLIB_SAMPLE) $(PROCESS_MACHINES:=-gcc-Os-pic-whole)

zlib_modules = $(1:%=$(ZLIB)/builds/%/zlib/zlib.kmod)
zlib_settings = MACHINE=$(firstword $(1)) \
	CFLAGS='$(foreach choice,$(1),$(call zlib.$(choice),$(1)))' \
	LDFLAGS='$(if $(filter crel,$(1)),-fuse-ld=lld)' \
	$(if $(filter clang,$(1)),KMOD_CC='clang-19 \
	--target=$(clang.$(firstword $(1)))')

$(ZLIB_SOURCE)/zlib.h:
	tests/corpus/fetch.sh sources >/dev/null

$(call zlib_modules,%): tests/zlib/driver.c sys/kernel/module.mk \
    | $(ZLIB_SOURCE)/zlib.h
	@echo 'zlib: $*'
	@$(MAKE) -s -B -f sys/kernel/module.mk KMOD=zlib OBJDIR=$(dir $(@D)) \
	    SRCS='$(ZLIB_FILES:%=$(ZLIB_SOURCE)/%.c) $<' \
	    CPPFLAGS='$(ZLIB_CPPFLAGS) -w -include sys/systm.h' \
	    $(call zlib_settings,$(subst -, ,$*))

$(ZLIB)/native: $(call host_objects,tests/zlib/native.c) \
    $(call zlib_modules,host-gcc-O2-split)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

test-programs: $(call zlib_modules,$(ZLIB_SAMPLE)) $(ZLIB)/native
check: export ZLIB_BUILDS ?= $(ZLIB_SAMPLE)

.PHONY: zlib-matrix
zlib-matrix: $(call zlib_modules,$(ZLIB_MATRIX))
	@echo '$(words $(ZLIB_MATRIX)) builds of zlib'
	@ZLIB_BUILDS='$(ZLIB_MATRIX)' $(MAKE) check \
	    ONLY='$(addprefix zlib/t_zlib:near_and_far_,\
	    $(ZLIB_MACHINES) sanitized)'

tidy/tests/zlib/driver.c: TIDY_FLAGS = -ffreestanding -Isys/include \
	$(ZLIB_CPPFLAGS)
tidy/tests/zlib/driver.c: $(ZLIB_SOURCE)/zlib.h
