# The modules that these tests load, built as a user's would be.

RUN_MODULE_SOURCES = $(wildcard tests/run/modules/*.c)

test-programs: $(foreach machine,$(BUILT_MACHINES),\
	$(RUN_MODULE_SOURCES:tests/run/modules/%.c=$(TESTS)/run/$(machine)/%.built))

$(TESTS)/run/%.built: $(RUN_MODULE_SOURCES) sys/kernel/module.mk \
    sys/kernel/machines.mk $(wildcard sys/include/sys/*.h)
	$(MAKE) -s -B -f sys/kernel/module.mk MACHINE=$(*D) OBJDIR=$(@D) \
	    KMOD=$(*F) SRCS=tests/run/modules/$(*F).c \
	    CFLAGS='$(STRICT) -O2 -g -ffunction-sections'
	@touch $@

$(TESTS)/run/t_request: $(call host_objects,sys/kernel/request.c)
tidy/tests/run/modules/%: TIDY_FLAGS = -ffreestanding -Isys/include
