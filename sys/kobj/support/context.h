/*
 * What every stage needs in order to allocate and to report. Throughout the
 * loader, a function that returns false or NULL for a failure has printed the
 * cause and left the error in the context.
 */
#ifndef KOBJ_SUPPORT_CONTEXT_H
#define KOBJ_SUPPORT_CONTEXT_H

#include <kobj/loader.h>

#include "causes.h"
#include "compiler.h"

struct kld_context {
	const struct kld_port *port;
	const char *name; /* of the object */
	unsigned flags; /* of the request */
	int error;
};

/* An object begins with its context. Stages need it only to call hooks. */
static inline struct kld_object *
kld_object_of(struct kld_context *context)
{
	return (struct kld_object *)context;
}

static inline const char *
kld_name_of(const struct kld_object *object)
{
	return ((const struct kld_context *)object)->name;
}

/*
 * Fail, and be false. The subject is the name that a build without messages
 * prints beside the cause, or NULL. A format for kld_print() follows.
 */
#define KLD_FAIL(context, cause, subject, ...)                            \
	(KLD_CONFIG_MESSAGES ? kld_fail(context, cause, __VA_ARGS__) :    \
			       kld_fail_briefly(context, cause, subject), \
	    false)
#define KLD_MALFORMED(context, ...) \
	KLD_FAIL(context, KLD_CAUSE_MALFORMED, NULL, __VA_ARGS__)
/* The same after a hook has failed, whose error is then the result. */
#define KLD_HOOK_FAILED(context, code, ...) \
	((void)KLD_FAIL(context, __VA_ARGS__), (context)->error = (code), false)
#define KLD_LEFT_OUT(context, what)                 \
	KLD_FAIL(context, KLD_CAUSE_LEFT_OUT, NULL, \
	    "it needs %s, which this build of the loader leaves out", what)

/*
 * Where long has 32 bits, uint32_t may be one, and %u prints it all the same.
 */
#ifdef __LP64__
__attribute__((format(printf, 3, 4)))
#endif
void
kld_fail(struct kld_context *, enum kld_cause, const char *, ...) KLD_COLD;
void kld_fail_briefly(struct kld_context *, enum kld_cause,
    const char *subject) KLD_COLD;

/* A list of faults stops after so many, and then gives their count. */
#define KLD_MOST_MESSAGES 50U

/* No limit is higher, so that sums of a few sizes fit in 32 bits. */
#define KLD_CEILING (1UL << 30)

KLD_ALWAYS_INLINE size_t
kld_limit(size_t chosen, size_t standard)
{
	if (chosen == 0)
		return standard;
	return chosen < KLD_CEILING ? chosen : KLD_CEILING;
}

/* A limit of the port's, by its member and by the name of its default. */
#define KLD_LIMIT(context, member, MEMBER) \
	kld_limit((context)->port->limits.member, KLD_MAX_##MEMBER)
#define KLD_PAST_LIMIT(context, what, limit)                                   \
	KLD_FAIL(context, KLD_CAUSE_LIMIT, NULL, "%s is past the limit of %u", \
	    what, (unsigned)(limit))

KLD_INLINE bool
kld_port_exports(const struct kld_context *context)
{
	return KLD_CONFIG_PENDING && (context->flags & KLD_PORT_EXPORTS);
}

#endif
