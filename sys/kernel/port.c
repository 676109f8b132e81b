/* The kernel's port of the loader and of the module layer. */
#include "kernel.h"

extern const modinfo_t *const __start_link_set_modules[],
    *const __stop_link_set_modules[];

static struct kld_node *symbol_buckets[SYMBOL_BUCKETS];
static struct kld_node *name_buckets[NAME_BUCKETS];
static struct kld_table symbols = { .buckets = symbol_buckets,
	.mask = SYMBOL_BUCKETS - 1 };

static void
sync_text(void *cookie, const struct kld_memory *memory)
{
	(void)cookie;
	machine_sync(memory->address, memory->size);
}

static int
protect(void *cookie, const struct kld_memory *memory, enum kld_access access)
{
	(void)cookie;
	machine_protect(memory->address, PAGES_IN(memory->size) * PAGE_BYTES,
	    access == KLD_READ_EXECUTE ? PAGE_TEXT : PAGE_RODATA);
	return 0;
}

static void
discard(void *cookie, const struct kld_memory *memory)
{
	(void)cookie;
	machine_protect(memory->address, memory->size, PAGE_NONE);
}

/* This hook and the next are also reached from a module's lazy calls. */
static void
print(void *cookie, const char *text, size_t size)
{
	(void)cookie;
	guard_enter_kernel();
	channel_write(MESSAGE_NOTICE, text, size);
	guard_leave_kernel();
}

static int
check_abis(const struct kld_object *user, const struct kld_object *provider)
{
	const struct kmod *old = kld_owner(has_old_abi(user) ? user : provider);
	const struct kmod *new = kld_owner(has_old_abi(user) ? provider : user);

	if (has_old_abi(user) == has_old_abi(provider))
		return 0;
	notice("%s is built for ARM's old ABI and %s for the EABI, so neither "
	       "can use the other; build both alike\n",
	    old->name, new->name);
	return ENOEXEC;
}

static int
hold(void *cookie, struct kld_object *user, struct kld_object *provider)
{
	int error;

	guard_enter_kernel();
	error = check_abis(user, provider);
	if (error == 0)
		error = kmod_hold(cookie, user, provider);
	guard_leave_kernel();
	return error;
}

static void
abandon_unbound(void *cookie, struct kld_object *object, const char *name)
{
	(void)cookie;
	(void)object;
	(void)name;
	guard_abandon(ENOEXEC);
}

static void
harden(void *cookie, struct kmod *module)
{
	(void)cookie;
	machine_harden(module->object);
}

struct kld_port kernel_port = {
	.alloc = memory_alloc,
	.free = memory_free,
	.map = memory_map,
	.unmap = memory_unmap,
	.sync = sync_text,
	.protect = protect,
	.print = print,
	.symbols = &symbols,
	.hold = hold,
	.depends = kmod_depends,
	.share = kmod_share,
	.discard = discard,
	.unbound = abandon_unbound,
	.page_size = PAGE_BYTES,
};

struct kmod_system kernel_modules = {
	.port = &kernel_port,
	.names = { .buckets = name_buckets, .mask = NAME_BUCKETS - 1 },
	.open = files_open,
	.run = guard_run,
	.prepare = harden,
	.random = random_word,
};

void
port_init(const struct machine *machine)
{
	kernel_port.text_start = machine->text_start;
	kernel_port.text_end = machine->text_end;
	kernel_port.features = machine->features;
}

static void
describe_export(const struct kld_export_entry *export,
    struct kld_definition *symbol)
{
	symbol->address = export->address;
	symbol->flags = (unsigned)export->link;
	if (export->name[0] == WEAK_PREFIX[0])
		symbol->flags |= KLD_WEAK;
}

/* A machine with flash has no RAM to spare for a table of the exports. */
static bool
find_export(const struct kld_scope *scope, const char *name, kld_addr_t hash,
    struct kld_definition *symbol)
{
	(void)scope;
	(void)hash;
	for (const struct kld_export_entry *export = __start_link_set_exports;
	     export != __stop_link_set_exports; export ++) {
		if (strcmp(export->name, name) == 0) {
			describe_export(export, symbol);
			return true;
		}
	}
	return false;
}

void
port_use_flash(struct kld_flash *flash)
{
	static const struct kld_scope exports = { find_export };

	flash->scope.find = kld_find_installed;
	flash->firmware_scope = &exports;
	kernel_port.scope = &flash->scope;
	kernel_modules.flash = flash;
}

static void *
alloc_for_good(size_t size)
{
	void *memory = kmem_zalloc(size, KM_SLEEP);

	if (memory == NULL)
		panic("the boot modules leave no memory");
	return memory;
}

void
port_start(const char *module_path)
{
	size_t size = strlen(module_path) + 1;

	kernel_modules.directory = memcpy(alloc_for_good(size), module_path,
	    size);
	for (const struct kld_export_entry *export = __start_link_set_exports;
	     kernel_port.scope == NULL && export != __stop_link_set_exports;
	     export ++) {
		struct kld_definition *symbol = alloc_for_good(sizeof(*symbol));

		describe_export(export, symbol);
		kld_define(&symbols, symbol, export->name);
	}
	for (const modinfo_t *const *info = __start_link_set_modules;
	     info != __stop_link_set_modules; info++)
		kmod_add_builtin(&kernel_modules, *info);
}

/* A bad pointer then faults here, where the module gets the blame. */
static void
enter_with_name(const volatile char *name)
{
	while (*name != '\0')
		name++;
	guard_enter_kernel();
}

int
module_load(const char *name, int flags, prop_dictionary_t properties,
    modclass_t modclass)
{
	struct kmod_request request = {
		.name = name,
		.properties = properties,
		.modclass = modclass,
		.force = flags & MODCTL_LOAD_FORCE,
	};
	int error;

	enter_with_name(name);
	error = kmod_load(&kernel_modules, &request);
	guard_leave_kernel();
	return error;
}

int
module_unload(const char *name)
{
	int error;

	enter_with_name(name);
	error = kmod_unload(&kernel_modules, name);
	guard_leave_kernel();
	return error;
}
