/* Weights from a profile: "caller callee count" and "function +offset count".
 */
#include <string.h>

#include "lib/cli.h"
#include "lib/text.h"
#include "module.h"

#define OUTSIDE "-" /* a caller that is not in the module */

enum { CALLER, CALLEE, COUNT, FIELDS };

/*
 * Several statics can have one name. The first gets the counts, but the rest
 * are kept out of the cold, as any of them may be the one that ran.
 */
static struct function *
function_named(struct module *module, const struct text *text,
    const char *field)
{
	struct name *name = module_find(module, field);

	if (name == NULL) {
		text_error(text, "warning: not in the module", field);
		return NULL;
	}
	if (name->twin != NULL && !name->warned) {
		text_error(text,
		    "warning: several functions have this name; "
		    "give the section's instead",
		    field);
		name->warned = true;
		for (const struct name *n = name->twin; n != NULL; n = n->twin)
			module_add_call(module, n->function, NULL, 1);
	}
	return name->function;
}

static bool
add_runs(struct module *module, const struct text *text, char **fields,
    double count)
{
	struct function *function;
	unsigned long offset;

	if (!parse_number(fields[CALLEE] + 1, &offset))
		return text_error(text, "not an offset", fields[CALLEE]);
	if ((function = function_named(module, text, fields[CALLER])) == NULL)
		return true;
	if (offset >= function->size) {
		text_error(text, "warning: past the end of the function",
		    fields[CALLEE]);
		return true;
	}
	if (function->runs == NULL)
		function->runs = ecalloc(grain_count(function), sizeof(double));
	function->runs[offset / GRAIN_BYTES] += count;
	module_add_call(module, function, NULL, count);
	return true;
}

static bool
add_line(struct module *module, const struct text *text, char **fields)
{
	struct function *caller, *callee;
	unsigned long count;

	if (!parse_number(fields[COUNT], &count))
		return text_error(text,
		    "the count must be a whole number from 0, in 64 bits",
		    fields[COUNT]);
	if (fields[CALLEE][0] == '+')
		return add_runs(module, text, fields, (double)count);
	if (count == 0)
		return true;
	caller = strcmp(fields[CALLER], OUTSIDE) == 0 ?
	    NULL :
	    function_named(module, text, fields[CALLER]);
	callee = function_named(module, text, fields[CALLEE]);
	module_add_call(module, caller, callee, (double)count);
	return true;
}

bool
weigh_by_profile(struct module *module, const struct file *file)
{
	char *fields[FIELDS];
	struct text text;
	size_t count;

	module->graph.measured = true;
	if (!text_open(&text, file))
		return false;
	while ((count = text_fields(&text, fields, FIELDS)) != 0) {
		if (count != FIELDS)
			return text_error(&text,
			    "expected three fields: caller callee count", NULL);
		if (!add_line(module, &text, fields))
			return false;
	}
	return true;
}
