/* kobj(9) in a kernel without options MODULAR, where no object can exist. */
#include <sys/param.h>
#include <sys/kobj_impl.h>

static __dead void
no_object(void)
{
	panic("kobj: this kernel lacks options MODULAR");
}

int
kobj_load_mem(kobj_t *kop __unused, const char *name __unused,
    void *base __unused, ssize_t size __unused)
{
	return ENOSYS;
}

int
kobj_stat(kobj_t ko __unused, vaddr_t *address __unused, size_t *size __unused)
{
	return ENOSYS;
}

int
kobj_affix(kobj_t ko __unused, const char *name __unused)
{
	no_object();
}

void
kobj_unload(kobj_t ko __unused)
{
	no_object();
}

int
kobj_find_section(kobj_t ko __unused, const char *name __unused,
    void **address __unused, size_t *size __unused)
{
	no_object();
}

void
kobj_setname(kobj_t ko __unused, const char *path __unused)
{
	no_object();
}
