/* What profile.c, which reads lines, shares with stacks.c. */
#ifndef ORDER_PROFILE_H
#define ORDER_PROFILE_H

#include "lib/text.h"
#include "module.h"

/* Part of a line. It is not terminated. */
struct span {
	char *start, *end;
};

/* Whose code a frame says that it is, by how likely that is this module's. */
enum owner { THE_KERNEL, SOME_MODULE, THIS_MODULE };

struct profile {
	struct module *module;
	struct text text;
	struct span *fields; /* of the latest line, without its comment */
	size_t field_count, field_room;
	bool folded; /* it has stacks */
	enum owner owner; /* the likeliest that names one of our functions */
};

/* The function that gets a name's counts, or NULL if it names none. */
struct section *function_named(struct profile *, struct name *);

/* What the frame that holds a byte names in the module, or NULL. */
struct name *name_in_stack(struct profile *, struct span, const char *at);
/* Every stack is surveyed before any is added. */
void survey_stack(struct profile *, struct span);
void add_stack(struct profile *, struct span, double count);

#endif
