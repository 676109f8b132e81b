/* Running a module's own code: constructors, init and fini. */
#include "internal.h"

struct command {
	const struct kmod *module;
	modcmd_t command;
	prop_dictionary_t properties;
	int result;
};

int
kmod_run(struct kmod *module, const char *what, void (*function)(void *),
    void *arg)
{
	const struct kmod_system *system = module->system;

	return system->run(system->port->cookie, module, what, function, arg);
}

static void
call_constructors(void *object)
{
	kld_construct(object);
}

static void
call_modcmd(void *arg)
{
	struct command *call = arg;

	call->result = call->module->modcmd(call->command,
	    (void *)call->properties);
}

static int
send_command(struct kmod *module, modcmd_t command,
    prop_dictionary_t properties)
{
	struct command call = { module, command, properties, 0 };
	const char *what = command == MODULE_CMD_INIT ? "init" : "fini";
	int error = module->modcmd ?
	    kmod_run(module, what, call_modcmd, &call) :
	    0;

	if (call.result == 0)
		return error;
	return KMOD_FAIL(module->system, call.result,
	    "the %s command of %s returned error %s%u (%s)\n", what,
	    module->name, call.result < 0 ? "-" : "",
	    call.result < 0 ? -(unsigned)call.result : (unsigned)call.result,
	    kmod_strerror(call.result));
}

static int
affix(struct kmod *module)
{
	int error = kld_affix(module->object);

	if (error != 0)
		module->object = NULL;
	return error;
}

static int
bind_and_construct(struct kmod *module)
{
	const struct kmod_system *system = module->system;
	int error = module->awaits_flash ? kmod_install(module) : affix(module);

	if (error != 0 || (error = kmod_finish_declaration(module)) != 0)
		return error;
	if (system->prepare != NULL)
		system->prepare(system->port->cookie, module);
	module->must_retire = true;
	error = kmod_run(module, "constructors", call_constructors,
	    module->object);
	module->must_destruct = error == 0;
	return error;
}

/* After a failure the caller discards the module, which destructs it. */
int
kmod_initialise(struct kmod *module, prop_dictionary_t properties)
{
	int error = module->object || module->awaits_flash ?
	    bind_and_construct(module) :
	    0;

	if (error == 0)
		error = send_command(module, MODULE_CMD_INIT, properties);
	if (error != 0)
		return error;
	if (module->object != NULL)
		kld_free_init(module->object);
	module->state = KMOD_LIVE;
	return 0;
}

static int
check_unloadable(const struct kmod *module)
{
	const struct kmod_system *system = module->system;
	const struct kmod *user;

	if (module->state == KMOD_DISABLED)
		return KMOD_FAIL(system, ENOENT,
		    "the built-in module %s is already disabled\n",
		    module->name);
	if (module->state != KMOD_LIVE)
		return KMOD_FAIL(system, EBUSY,
		    "%s is busy: it is being loaded or unloaded\n",
		    module->name);
	if (module->source == KMOD_BUILTIN &&
	    module->modclass == MODULE_CLASS_SECMODEL)
		return KMOD_FAIL(system, EPERM,
		    "%s is a built-in security model, and must stay\n",
		    module->name);
	if (module->references == 0)
		return 0;
	user = kmod_some_user(module);
	return KMOD_FAIL(system, EBUSY, "%s is busy: it is in use by %s\n",
	    module->name, user ? user->name : "the kernel");
}

int
kmod_unload(struct kmod_system *system, const char *name)
{
	struct kmod *module = kmod_find(system, name);
	int error;

	if (module == NULL)
		return KMOD_FAIL(system, ENOENT,
		    "no module named '%s' is loaded\n", name);
	if ((error = check_unloadable(module)) != 0)
		return error;
	module->state = KMOD_CHANGING;
	if ((error = send_command(module, MODULE_CMD_FINI, NULL)) != 0) {
		module->state = KMOD_LIVE;
		return error;
	}
	return kmod_discard(module);
}
