# The table of kobj run has a row for each machine, made from its machine.mk.

MACHINE_TABLE = $(BUILD)/generated/machines.def

c_string = $(if $(1),"$(1)",NULL)
has_trait = $(if $(filter $(2),$(traits.$(1))),true,false)

# A core is NAME, or NAME:KERNEL if it has a kernel of its own.
core_row = { "$(firstword $(1))", "$(word 2,$(1))" },

define machine_row
{
	.name = "$(1)",
	.summary = "$(summary.$(1))",
	.driver = &$(driver.$(1))_driver,
	.emulator = $(call c_string,$(emulator.$(1))),
	.emulator_package = $(call c_string,$(emulator_package.$(1))),
	.board = $(call c_string,$(board.$(1))),
	.compiler_hint = "$(compiler_hint.$(1))",
	.boot_address = $(or $(boot_address.$(1)),$(ram.$(1)) + ARENA_OFFSET),
	.boot_room = $(or $(boot_room.$(1)),ARENA_SIZE / 2),
	.why_no_gdb = $(call c_string,$(why_no_gdb.$(1))),
	.can_count = $(call has_trait,$(1),count),
	.has_sound = $(call has_trait,$(1),sound),
	.cores = (const struct core[]){ $(foreach core,$(cores.$(1)),\
	    $(call core_row,$(subst :, ,$(core)) $(1))) { NULL, NULL } },
},

endef

$(MACHINE_TABLE): export ROWS = $(foreach machine,$(sort $(KOBJ_MACHINES)),\
	$(call machine_row,$(machine)))
$(MACHINE_TABLE): $(KOBJ_MACHINE_FILES) $(wildcard arch/*/.) \
    tools/kobj/run/run.mk
	@mkdir -p $(@D)
	@printf '%s\n' "$$ROWS" >$@

TABLE_READERS = $(call host_objects,tools/kobj/run/machines.c) \
	tidy/tools/kobj/run/machines.c
$(TABLE_READERS): $(MACHINE_TABLE)
$(TABLE_READERS): HOST_CPPFLAGS += -I$(dir $(MACHINE_TABLE))

# kobj run is also the boot loader, which must know where modules lie.
$(BUILD)/bin/kobj: $(call host_objects,sys/module/path.c)
