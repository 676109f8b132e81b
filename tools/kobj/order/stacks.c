/*
 * Folded stacks, as flame graphs are drawn from: "main;zfs`read+0x1c;copy_[k]".
 * Each frame of the module's counts as called by the last one before it.
 */
#include <ctype.h>
#include <string.h>

#include "lib/cli.h"
#include "profile.h"

/* A name in a stack may itself hold so many semicolons. */
#define MOST_SEMICOLONS 8

/* DTrace's and perf's names for a kernel, up to the first dot. */
static const char *const kernels[] = { "genunix", "kernel", "mach_kernel",
	"netbsd", "unix", "vmlinux" };

struct frame {
	struct name *name; /* NULL unless the module has it */
	struct span owner; /* empty unless the frame gives one */
};

static char *
last_of(struct span span, char c)
{
	while (span.end > span.start) {
		if (*--span.end == c)
			return span.end;
	}
	return NULL;
}

static struct span
trimmed(struct span span)
{
	while (span.start < span.end && isblank((unsigned char)*span.start))
		span.start++;
	while (span.start < span.end && isblank((unsigned char)span.end[-1]))
		span.end--;
	return span;
}

/* perf's _[k] or _[j]. An _[i] stays, since an inlined function is no call. */
static bool
strip_annotation(struct span *text)
{
	const char *end = text->end;

	if (end - text->start > 4 && end[-4] == '_' && end[-3] == '[' &&
	    end[-2] != 'i' && end[-1] == ']')
		text->end -= 4;
	return text->end != end;
}

/* Linux's " [module]", or perf's " (/path/module.ko)". */
static bool
strip_owner(struct span *text, struct span *owner)
{
	char *blank = last_of(*text, ' ');

	if (blank != NULL && (blank[1] == '[' || blank[1] == '(') &&
	    (text->end[-1] == ']' || text->end[-1] == ')')) {
		*owner = (struct span){ blank + 1, text->end };
		text->end = blank;
	}
	return text->end == blank;
}

/* +0x1c, +28, or Linux's +0x1c/0x80. */
static bool
strip_offset(struct span *text)
{
	char *plus = last_of(*text, '+');

	if (plus != NULL && isdigit((unsigned char)plus[1]) &&
	    plus + strspn(plus, "+/x0123456789abcdefABCDEF") >= text->end)
		text->end = plus;
	return text->end == plus;
}

/* Look for a name, as it stands or after DTrace's "module`". */
static bool
identify(struct module *module, struct span text, struct frame *frame)
{
	char *quote = memchr(text.start, '`', (size_t)(text.end - text.start));

	frame->name = find_name(module, text.start, text.end);
	if (frame->name == NULL && quote != NULL &&
	    (frame->name = find_name(module, quote + 1, text.end)) != NULL)
		frame->owner = (struct span){ text.start, quote };
	return frame->name != NULL;
}

/* A name may look decorated, so the decorations come off one at a time. */
static struct frame
frame_of(struct module *module, struct span text)
{
	struct frame frame = { 0 };

	text = trimmed(text);
	if (identify(module, text, &frame) ||
	    (strip_annotation(&text) && identify(module, text, &frame)) ||
	    (strip_owner(&text, &frame.owner) &&
		identify(module, text, &frame)))
		return frame;
	if (strip_offset(&text))
		identify(module, text, &frame);
	return frame;
}

/* Take the first frame off a stack. The longest name wins. */
static struct frame
next_frame(struct module *module, struct span *stack)
{
	struct frame best = { 0 };
	char *const start = stack->start, *end = start;
	const int pieces = module->has_semicolon ? 1 + MOST_SEMICOLONS : 1;

	for (int i = 0; i < pieces && end < stack->end; i++) {
		struct span text = { start,
			memchr(end, ';', (size_t)(stack->end - end)) };
		struct frame frame;

		end = text.end != NULL ? text.end + 1 : (text.end = stack->end);
		frame = frame_of(module, text);
		if (i == 0 ||
		    (frame.name != NULL &&
			strchr(frame.name->node.name, ';') != NULL)) {
			best = frame;
			stack->start = end;
		}
	}
	return best;
}

/* Whether an owner, such as [nf_nat] or /boot/zfs.ko, has a path's stem. */
static bool
has_stem_of(struct span owner, const char *path)
{
	const char *slash = last_of(owner, '/');
	const char *p = slash ? slash + 1 :
				owner.start + strspn(owner.start, "([");

	if (strrchr(path, '/') != NULL)
		path = strrchr(path, '/') + 1;
	for (; *path != '\0' && *path != '.'; path++, p++) {
		if (p >= owner.end ||
		    (*p != *path && (*p != '_' || *path != '-')))
			return false;
	}
	return p >= owner.end || strchr(".])", *p) != NULL;
}

static enum owner
owner_of(const struct module *module, struct span owner)
{
	if (has_stem_of(owner, module->elf->file.path))
		return THIS_MODULE;
	for (size_t i = 0; i < COUNT_OF(kernels); i++) {
		if (has_stem_of(owner, kernels[i]))
			return THE_KERNEL;
	}
	return SOME_MODULE;
}

static bool
is_function(const struct frame *frame)
{
	return frame->name != NULL && if_function(frame->name->section) != NULL;
}

struct name *
name_in_stack(struct profile *profile, struct span stack, const char *at)
{
	struct frame frame = { 0 };

	while (stack.start <= at)
		frame = next_frame(profile->module, &stack);
	return frame.name;
}

/*
 * The kernel may have a static function with the name of one of ours, and the
 * module's file may have been renamed. So the likeliest owner is taken for us.
 */
void
survey_stack(struct profile *profile, struct span stack)
{
	while (stack.start < stack.end && profile->owner != THIS_MODULE) {
		struct frame frame = next_frame(profile->module, &stack);

		if (is_function(&frame) && frame.owner.start != NULL &&
		    owner_of(profile->module, frame.owner) > profile->owner)
			profile->owner = owner_of(profile->module, frame.owner);
	}
}

void
add_stack(struct profile *profile, struct span stack, double count)
{
	struct section *caller = NULL, *callee;

	while (stack.start < stack.end) {
		struct frame frame = next_frame(profile->module, &stack);

		if (!is_function(&frame) ||
		    (frame.owner.start != NULL &&
			owner_of(profile->module, frame.owner) <
			    profile->owner))
			continue;
		callee = function_named(profile, frame.name);
		graph_add_call(&profile->module->graph, caller, callee, count);
		caller = callee;
	}
}
