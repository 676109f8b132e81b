/*
 * Count the calls of modules that were built with -finstrument-functions.
 * Each function then calls a hook with its own return address, and the hook's
 * return address tells which function that is. A machine may omit this file.
 */
#include "kernel.h"

#define BUCKETS 1024U

/* An arc of the call graph, as gprof has it. Both ends are return addresses. */
struct arc {
	struct arc *next;
	kld_addr_t site, hook;
	uint64_t count;
};

static struct arc *buckets[BUCKETS];
static size_t arc_count;
static bool incomplete;

static void
add_arc(struct arc **bucket, kld_addr_t site, kld_addr_t hook)
{
	struct arc *arc;

	guard_enter_kernel();
	if ((arc = memory_alloc(NULL, sizeof(*arc))) != NULL) {
		*arc = (struct arc){ *bucket, site, hook, 1 };
		*bucket = arc;
		arc_count++;
	}
	incomplete |= arc == NULL;
	guard_leave_kernel();
}

/*
 * The function's address is of no use: it may be a descriptor's, and a clone or
 * an inlined copy gives that of its original.
 */
static void
enter_function(void *function, void *call_site)
{
	const kld_addr_t site = (kld_addr_t)call_site;
	const kld_addr_t hook = (kld_addr_t)__builtin_return_address(0);
	struct arc **bucket = &buckets[(site >> 1 ^ hook >> 2) % BUCKETS];
	struct arc *arc = *bucket;

	(void)function;
	while (arc != NULL && (arc->site != site || arc->hook != hook))
		arc = arc->next;
	if (arc != NULL)
		arc->count++;
	else
		add_arc(bucket, site, hook);
}

static void
leave_function(void *function, void *call_site)
{
	(void)function;
	(void)call_site;
}

EXPORT_AS(__cyg_profile_func_enter, enter_function, KLD_FUNCTION);
EXPORT_AS(__cyg_profile_func_exit, leave_function, KLD_FUNCTION);

void
profile_forget(const struct kld_memory *memory)
{
	for (size_t i = 0; i < BUCKETS && arc_count != 0; i++) {
		for (struct arc **link = &buckets[i], *arc; (arc = *link);) {
			if (arc->hook - memory->address >= memory->size) {
				link = &arc->next;
				continue;
			}
			*link = arc->next;
			memory_free(NULL, arc, sizeof(*arc));
			incomplete &= --arc_count != 0;
		}
	}
}

int
profile_reply(const struct kmod *module)
{
	size_t found = 0;

	if (incomplete) {
		notice("calls went uncounted when memory ran out; unload "
		       "every instrumented module to start afresh\n");
		return ENOMEM;
	}
	for (size_t i = 0; i < BUCKETS; i++) {
		for (struct arc *arc = buckets[i]; arc; arc = arc->next) {
			if (kmod_at(&kernel_modules, arc->hook) != module)
				continue;
			reply("0x%lx\t0x%lx\t%llu\n", arc->site, arc->hook,
			    (unsigned long long)arc->count);
			found++;
		}
	}
	if (found == 0)
		notice("no call of %s was counted; build it with "
		       "-finstrument-functions, and give it work\n",
		    module->name);
	return found != 0 ? 0 : ENOENT;
}
