/*
 * Weights from a profile, whose lines are "caller callee count", "function
 * +offset count" or "frame;frame;frame count". A name may hold blanks and a #,
 * so the module's own names decide where a line divides.
 */
#include <ctype.h>
#include <string.h>

#include "lib/cli.h"
#include "profile.h"

/* How well a line divides into two names. Each is better than the last. */
enum fit { NO_FIT, ONE_KNOWN, BOTH_KNOWN, BOTH_KNOWN_AT_TAB };

struct pair {
	struct span left, right;
	struct name *caller, *callee;
	enum fit fit;
	bool ambiguous; /* another division fits as well */
};

static bool
complain(const struct profile *profile, const char *message, struct span span)
{
	const char after = *span.end;

	*span.end = '\0';
	text_error(&profile->text, message, span.start);
	*span.end = after;
	return false;
}

static void
warn_of(const struct profile *profile, const char *message, struct span span)
{
	if (module_may_warn(profile->module))
		complain(profile, message, span);
}

/*
 * Several statics can have one name. The first gets the counts, but the rest
 * are kept out of the cold, as any of them may be the one that ran.
 */
struct section *
function_named(struct profile *profile, struct name *name)
{
	if (name->twin != NULL && !name->warned) {
		name->warned = true;
		if (module_may_warn(profile->module))
			text_error(&profile->text,
			    "warning: several functions have this name; "
			    "give the section's instead",
			    name->node.name);
		for (const struct name *n = name->twin; n != NULL; n = n->twin)
			graph_add_call(&profile->module->graph, n->section,
			    NULL, 1);
	}
	return if_function(name->section);
}

static bool
number_in(struct span span, unsigned long *number)
{
	const char after = *span.end;
	bool good;

	*span.end = '\0';
	good = parse_number(span.start, number);
	*span.end = after;
	return good;
}

static bool
is_outside(struct span caller)
{
	return caller.end == caller.start + 1 && *caller.start == '-';
}

static bool
offset_in(struct span span, unsigned long *offset)
{
	return *span.start++ == '+' && number_in(span, offset);
}

static struct span
joined(const struct profile *profile, size_t first, size_t count)
{
	return (struct span){ profile->fields[first].start,
		profile->fields[first + count - 1].end };
}

/* Divide so many fields before one of them. */
static struct pair
divide_at(struct profile *profile, size_t count, size_t at)
{
	struct pair pair = { .left = joined(profile, 0, at),
		.right = joined(profile, at, count - at) };
	unsigned long offset;
	bool left, right;

	pair.caller = find_name(profile->module, pair.left.start,
	    pair.left.end);
	pair.callee = find_name(profile->module, pair.right.start,
	    pair.right.end);
	left = pair.caller != NULL || is_outside(pair.left);
	right = pair.callee != NULL ||
	    (at == count - 1 && offset_in(pair.right, &offset));
	if (left && right)
		pair.fit = memchr(pair.left.end, '\t',
			       (size_t)(pair.right.start - pair.left.end)) ?
		    BOTH_KNOWN_AT_TAB :
		    BOTH_KNOWN;
	else if (count == 2 || (left && at > 1) || (right && at < count - 1))
		pair.fit = ONE_KNOWN;
	return pair;
}

static struct pair
divide(struct profile *profile, size_t count)
{
	struct pair best = { .fit = NO_FIT };

	for (size_t at = 1; at < count; at++) {
		struct pair pair = divide_at(profile, count, at);

		if (pair.fit > best.fit)
			best = pair;
		else if (pair.fit == best.fit)
			best.ambiguous = true;
	}
	return best;
}

static bool
begins_with_digit(const struct profile *profile, size_t field)
{
	return isdigit((unsigned char)*profile->fields[field].start);
}

/* Whether so many fields end with a count, and have a # in a known name. */
static bool
is_in_name(struct profile *profile, size_t count, size_t mark)
{
	const char *at = profile->fields[mark].start;
	const struct name *name;

	if (count < mark + 2 || !begins_with_digit(profile, count - 1))
		return false;
	name = name_in_stack(profile, joined(profile, 0, count - 1), at);
	return (name != NULL && strchr(name->node.name, '#') != NULL) ||
	    divide(profile, count - 1).fit >= BOTH_KNOWN;
}

/* A comment begins a line or follows a count, unless its # is in a name. */
static void
drop_comment(struct profile *profile)
{
	size_t count = profile->field_count, first = count, last = count;

	for (size_t i = 0; i < count; i++) {
		if (*profile->fields[i].start != '#' ||
		    (i != 0 && !begins_with_digit(profile, i - 1)))
			continue;
		first = first < i ? first : i;
		last = i;
	}
	if (first != count && !is_in_name(profile, count, first))
		profile->field_count = is_in_name(profile, last, first) ? last :
									  first;
}

static void
add_field(struct profile *profile, struct span field)
{
	profile->fields = with_room(profile->fields, profile->field_count,
	    &profile->field_room, sizeof(*profile->fields));
	profile->fields[profile->field_count++] = field;
}

/* Find the fields of the next line that has any. False at the end. */
static bool
next_line(struct profile *profile)
{
	char *start;

	profile->text.keep_comments = true;
	while ((start = text_line(&profile->text)) != NULL) {
		profile->field_count = 0;
		for (char *end; *start != '\0'; start = skip_space(end)) {
			end = skip_field(start);
			add_field(profile, (struct span){ start, end });
		}
		drop_comment(profile);
		if (profile->field_count != 0)
			return true;
	}
	return false;
}

static bool
has_semicolon(struct span span)
{
	return memchr(span.start, ';', (size_t)(span.end - span.start)) != NULL;
}

/* A profile is of stacks if it has a deep one, or none but single frames. */
static void
survey(struct profile *profile, const struct file *file)
{
	const bool may_be_deep = strchr(file->bytes, ';') != NULL;
	char *copy = memcpy(ecalloc(file->size + 1, 1), file->bytes,
	    file->size);
	bool flat = true;

	profile->text.next = copy;
	while ((flat || may_be_deep) && next_line(profile)) {
		size_t names = profile->field_count - 1;
		struct span stack;

		if (names == 0)
			continue;
		stack = joined(profile, 0, names);
		if (divide(profile, names).fit >= BOTH_KNOWN) {
			flat = false;
			continue;
		}
		profile->folded |= has_semicolon(stack);
		flat &= names == 1 ||
		    name_in_stack(profile, stack, stack.start) != NULL;
		survey_stack(profile, stack);
	}
	profile->folded |= flat;
	profile->text.next = file->bytes;
	profile->text.line = 0;
	free(copy);
}

static struct section *
party(struct profile *profile, struct name *name, struct span span)
{
	if (name != NULL)
		return function_named(profile, name);
	warn_of(profile, "warning: not in the module", span);
	return NULL;
}

static bool
add_pair(struct profile *profile, const struct pair *pair, double count)
{
	struct graph *graph = &profile->module->graph;
	struct section *caller = NULL;
	unsigned long offset;
	bool is_run = offset_in(pair->right, &offset);

	if (!is_run && *pair->right.start == '+' && pair->callee == NULL)
		return complain(profile, "not an offset", pair->right);
	if (!is_run && count == 0)
		return true;
	if (is_run || !is_outside(pair->left))
		caller = party(profile, pair->caller, pair->left);
	if (!is_run)
		graph_add_call(graph, caller,
		    party(profile, pair->callee, pair->right), count);
	else if (caller != NULL && offset < caller->size)
		graph_add_run(graph, caller, offset, count);
	else if (caller != NULL)
		warn_of(profile, "warning: past the end of the function",
		    pair->right);
	return true;
}

/* A differential flame graph's do. Another frame may just end in a number. */
static bool
has_two_counts(struct profile *profile)
{
	const size_t count = profile->field_count;
	struct span shorter, longer;

	if (count < 3 || !begins_with_digit(profile, count - 2))
		return false;
	shorter = joined(profile, 0, count - 2);
	longer = joined(profile, 0, count - 1);
	return name_in_stack(profile, shorter, shorter.end - 1) != NULL &&
	    name_in_stack(profile, longer, longer.end - 1) == NULL;
}

static bool
add_line(struct profile *profile)
{
	const size_t names = profile->field_count - 1;
	const struct span line = joined(profile, 0, names + 1);
	struct pair pair = divide(profile, names);
	unsigned long count;

	if (!number_in(profile->fields[names], &count))
		return complain(profile,
		    "a line must end with a blank and a count, "
		    "a whole number from 0 in 64 bits",
		    profile->fields[names]);
	if (profile->folded && pair.fit < BOTH_KNOWN) {
		/* DTrace counts empty stacks too. */
		if (names == 0)
			return true;
		if (has_two_counts(profile))
			return complain(profile, "a stack has two counts",
			    line);
		if (count != 0)
			add_stack(profile, joined(profile, 0, names),
			    (double)count);
		return true;
	}
	if (pair.fit == NO_FIT)
		return complain(profile,
		    "expected three fields: caller callee count", line);
	if (pair.ambiguous && pair.fit != ONE_KNOWN)
		return complain(profile,
		    "these names divide in two ways; put a tab between them",
		    line);
	return add_pair(profile, &pair, (double)count);
}

bool
weigh_by_profile(struct module *module, const struct file *file)
{
	struct profile profile = { .module = module };
	bool good = text_open(&profile.text, file);

	module->graph.measured = true;
	if (good)
		survey(&profile, file);
	while (good && next_line(&profile))
		good = add_line(&profile);
	free(profile.fields);
	return good;
}
