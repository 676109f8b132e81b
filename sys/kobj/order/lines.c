/* An order file's text: finding its names, and saying what is wrong. */
#include "order.h"

/* Room after the copy for a last newline, and for reading ahead. */
#define SLACK (1 + KLD_NAME_PADDING)

static bool
ends_line(unsigned char c)
{
	return c == '\n' || c == '\r' || c == '\0';
}

static unsigned char *
skip_blanks(unsigned char *p)
{
	while (*p <= ' ' && !ends_line(*p))
		p++;
	return p;
}

/* Mangled names are long, so go by machine words while no byte is a blank. */
static unsigned char *
skip_word(unsigned char *p)
{
	const kld_addr_t ones = ~0UL / 0xff;

	for (kld_addr_t word;; p += sizeof(word)) {
		__builtin_memcpy(&word, p, sizeof(word));
		if ((word - ones * (' ' + 1)) & ~word & ones << 7)
			break;
	}
	while (*p > ' ')
		p++;
	return p;
}

/* Count the names, and record as many as there is room for. */
static bool
split(struct kld_order *order)
{
	size_t limit = KLD_LIMIT(order->context, name_length, NAME_LENGTH);
	unsigned char *p = order->text, *end = p + order->file->size;

	order->count = 0;
	for (unsigned number = 1; p < end; number++) {
		unsigned char *name, *name_end;

		/* Files that were joined have a byte-order mark on any line. */
		if (p[0] == 0xef && p[1] == 0xbb && p[2] == 0xbf)
			p += 3;
		name = name_end = p = skip_blanks(p);
		while (*p > ' ' && *p != '#') {
			p = skip_word(p);
			name_end = p;
			p = skip_blanks(p);
		}
		while (!ends_line(*p))
			p++;
		if (*p == '\0')
			return KLD_FAIL(order->context, KLD_CAUSE_REQUEST,
			    order->file->name,
			    "%s:%u: binary or UTF-16; save it as UTF-8 text",
			    order->file->name, number);
		p += p[0] == '\r' && p[1] == '\n' ? 2 : 1;

		if (name == name_end)
			continue;
		if ((size_t)(name_end - name) > limit)
			return KLD_FAIL(order->context, KLD_CAUSE_LIMIT,
			    order->file->name,
			    "%s:%u: name is past the limit of %u bytes",
			    order->file->name, number, (unsigned)limit);
		*name_end = '\0';
		if (order->count < order->room)
			order->lines[order->count] = (struct kld_line){
				.node.name = (char *)name,
				.number = number,
			};
		order->count++;
	}
	return true;
}

static bool
split_with_room(struct kld_order *order, unsigned room)
{
	const struct kld_order_text *file = order->file;

	order->room = room;
	if (!(order->lines = kld_alloc(order->context, &order->arena, room,
		  sizeof(*order->lines))) ||
	    !(order->text = kld_alloc(order->context, &order->arena, 1,
		  file->size + SLACK)))
		return false;
	__builtin_memcpy(order->text, file->text, file->size);
	__builtin_memset(order->text + file->size, '\n', SLACK);
	return split(order);
}

KLD_STAGE bool
kld_read_lines(struct kld_order *order)
{
	const struct kld_order_text *file = order->file;
	size_t limit = KLD_LIMIT(order->context, order_size, ORDER_SIZE);
	unsigned sections = order->object->details->section_count;

	if (file->size == 0)
		return true;
	if (file->size > limit)
		return KLD_FAIL(order->context, KLD_CAUSE_LIMIT, file->name,
		    "%s: order file is past the limit of %u bytes", file->name,
		    (unsigned)limit);
	/* Few files have more lines than the module has sections. */
	if (!split_with_room(order,
		file->size < sections ? (unsigned)file->size : sections))
		return false;
	if (order->count <= order->room)
		return true;
	kld_release(order->context, &order->arena);
	return split_with_room(order, order->count);
}

/*
 * Braces, semicolons, C comments, KEYWORD(, *(, file(.section and "output :".
 * A demangled name such as f(int) is another mistake, and is not taken for it.
 */
static bool
is_script(const char *text)
{
	bool keyword = true;

	for (const char *p = text; *p != '\0'; p++) {
		if (*p == '{' || *p == '}' || *p == ';' ||
		    (p[0] == '/' && p[1] == '*') ||
		    (p[0] == ' ' && p[1] == ':') ||
		    (p[0] == '(' && (keyword || p[1] == '.')))
			return true;
		keyword &= (*p >= 'A' && *p <= 'Z') || *p == '_' || *p == '*' ||
		    *p == ' ';
	}
	return __builtin_strcmp(text, "SECTIONS") == 0;
}

/* Several names, a demangled one, or a word processor's quotes and spaces. */
static bool
is_prose(const char *text)
{
	for (const unsigned char *p = (const void *)text; *p != '\0'; p++) {
		if (*p <= '"' || *p > '~' || *p == '(' || *p == ',' ||
		    *p == ':')
			return true;
	}
	return false;
}

static const char *
warning(const struct kld_line *line)
{
#define WARNING "%s: %s:%u: warning: '%s' "
	switch (line->outcome) {
	case KLD_REPEATED:
		return WARNING "repeats line %u\n";
	case KLD_SHARED:
		return WARNING
		    "shares a section with line %u; "
		    "compile with -ffunction-sections -fdata-sections\n";
	case KLD_NO_SECTION:
		return WARNING "is undefined, absolute, common or not loaded\n";
	default:
		return is_prose(line->node.name) ? WARNING
		    "matches nothing; give one name a line, "
		    "as nm prints it\n" :
						   WARNING "matches nothing\n";
	}
}

KLD_STAGE bool
kld_review_lines(const struct kld_order *order)
{
	const struct kld_line *line, *end = order->lines + order->count;
	const struct kld_context *context = order->context;
	const char *file = order->file->name;
	unsigned warnings = 0;

	for (line = order->lines; line < end; line++) {
		if (line->outcome == KLD_UNMATCHED &&
		    is_script(line->node.name))
			return KLD_FAIL(order->context, KLD_CAUSE_REQUEST, file,
			    "%s:%u: '%s' is linker script syntax; "
			    "an order file has one name a line",
			    file, line->number, line->node.name);
	}
	for (line = order->lines; KLD_CONFIG_MESSAGES && line < end; line++) {
		if (line->outcome != KLD_MATCHED &&
		    warnings++ < KLD_MOST_MESSAGES)
			kld_print(context->port, warning(line), context->name,
			    file, line->number, line->node.name, line->rival);
	}
	if (warnings > KLD_MOST_MESSAGES)
		kld_print(context->port,
		    "%s: %s: warning: %u lines in all had no effect\n",
		    context->name, file, warnings);
	return true;
}
