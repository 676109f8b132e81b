# The modules that these tests load, built as a user's would be.

RUN_MODULE_SOURCES = $(wildcard tests/run/modules/*.c)

RUN_MODULES = $(foreach machine,$(BUILT_MACHINES),\
	$(RUN_MODULE_SOURCES:tests/run/modules/%.c=$(TESTS)/run/$(machine)/%.built))

test-programs: $(RUN_MODULES)

$(TESTS)/run/%.built: $(RUN_MODULE_SOURCES) sys/kernel/module.mk \
    $(KOBJ_MACHINE_FILES) $(wildcard sys/include/sys/*.h)
	$(MAKE) -s -B -f sys/kernel/module.mk MACHINE=$(*D) OBJDIR=$(@D) \
	    KMOD=$(*F) SRCS=tests/run/modules/$(*F).c \
	    CFLAGS='$(STRICT) -O2 -g -ffunction-sections'
	@touch $@

$(TESTS)/run/t_request: $(call host_objects,sys/kernel/request.c)

# The module layer and the loader, as the sanitized kernel has them.
$(TESTS)/run/t_failures: private LDFLAGS += $(SANITIZE_KERNEL)
$(TESTS)/run/t_failures: $(foreach object,$(call kernel_objects,sanitized),\
	$(if $(findstring /sys/kernel/,$(object))$(findstring /host/,$(object)),,\
	$(object)))

tidy/tests/run/modules/%: TIDY_FLAGS = -ffreestanding -Isys/include
