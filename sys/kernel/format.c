/* The conversions of printf(). */
#include "kernel.h"

struct formatter {
	sink_fn *sink;
	void *arg;
	int length; /* so far */
	const char *next;
	va_list args;
};

struct conversion {
	bool left, zeros, alternate;
	const char *plus; /* what stands before a number that is not negative */
	int width, precision; /* a negative precision is none */
	size_t size; /* of an integer argument */
};

static void
put(struct formatter *f, char c, int times)
{
	for (; times > 0; times--, f->length++)
		f->sink(f->arg, c);
}

static void
put_field(struct formatter *f, const struct conversion *c, const char *prefix,
    int zeros, const char *text, int length)
{
	int padding = c->width - (int)strlen(prefix) - zeros - length;

	put(f, ' ', c->left ? 0 : padding);
	while (*prefix != '\0')
		put(f, *prefix++, 1);
	put(f, '0', zeros);
	for (int i = 0; i < length; i++)
		put(f, text[i], 1);
	put(f, ' ', c->left ? padding : 0);
}

static void
put_integer(struct formatter *f, const struct conversion *c, const char *prefix,
    uint64_t value, const char *digits)
{
	char text[22], *end = text + sizeof(text), *start = end;
	size_t base = strlen(digits);
	int least = c->precision < 0 ? 1 : c->precision, length;

	for (; value != 0; value /= base)
		*--start = digits[value % base];
	length = (int)(end - start);
	if (c->zeros && !c->left && c->precision < 0 &&
	    c->width - (int)strlen(prefix) > least)
		least = c->width - (int)strlen(prefix);
	if (c->alternate && base == 8 && least <= length)
		least = length + 1;
	put_field(f, c, prefix, least > length ? least - length : 0, start,
	    length);
}

static void
put_string(struct formatter *f, const struct conversion *c, const char *text)
{
	int length = 0;

	if (text == NULL)
		text = "(null)";
	while (length != c->precision && text[length] != '\0')
		length++;
	put_field(f, c, "", 0, text, length);
}

static bool
accept(struct formatter *f, char c)
{
	if (*f->next != c)
		return false;
	f->next++;
	return true;
}

static int
parse_count(struct formatter *f)
{
	int count = 0;

	if (accept(f, '*'))
		return va_arg(f->args, int);
	while (*f->next >= '0' && *f->next <= '9')
		count = count * 10 + (*f->next++ - '0');
	return count;
}

static size_t
parse_size(struct formatter *f)
{
	if (accept(f, 'h'))
		return accept(f, 'h') ? sizeof(char) : sizeof(short);
	if (accept(f, 'l'))
		return accept(f, 'l') ? 8 : sizeof(long);
	if (accept(f, 'z') || accept(f, 't'))
		return sizeof(size_t);
	return accept(f, 'j') ? 8 : sizeof(int);
}

static void
parse_conversion(struct formatter *f, struct conversion *c)
{
	*c = (struct conversion){ .plus = "" };
	for (;;) {
		if (accept(f, '-'))
			c->left = true;
		else if (accept(f, '0'))
			c->zeros = true;
		else if (accept(f, '#'))
			c->alternate = true;
		else if (accept(f, '+'))
			c->plus = "+";
		else if (accept(f, ' '))
			c->plus = *c->plus ? c->plus : " ";
		else
			break;
	}
	if ((c->width = parse_count(f)) < 0) {
		c->left = true;
		c->width = -c->width;
	}
	c->precision = accept(f, '.') ? parse_count(f) : -1;
	c->size = parse_size(f);
}

/*
 * The old ABI has a 64-bit argument in the next two words, wherever they are.
 */
static uint64_t
next_wide(struct formatter *f)
{
	union {
		uint32_t words[2];
		uint64_t whole;
	} value;

	if (!has_old_abi(guard_object()))
		return va_arg(f->args, uint64_t);
	value.words[0] = va_arg(f->args, uint32_t);
	value.words[1] = va_arg(f->args, uint32_t);
	return value.whole;
}

static void
convert_integer(struct formatter *f, const struct conversion *c, char letter)
{
	uint64_t mask = UINT64_MAX >> (64 - 8 * c->size);
	uint64_t value = c->size > sizeof(int) ?
	    next_wide(f) :
	    va_arg(f->args, unsigned) & mask;
	bool marked = c->alternate && value != 0;

	if (letter == 'x')
		put_integer(f, c, marked ? "0x" : "", value,
		    "0123456789abcdef");
	else if (letter == 'X')
		put_integer(f, c, marked ? "0X" : "", value,
		    "0123456789ABCDEF");
	else if (letter == 'o')
		put_integer(f, c, "", value, "01234567");
	else if (letter != 'u' && value > mask / 2)
		put_integer(f, c, "-", -value & mask, "0123456789");
	else
		put_integer(f, c, letter == 'u' ? "" : c->plus, value,
		    "0123456789");
}

static void
convert(struct formatter *f)
{
	struct conversion c;
	char letter;

	parse_conversion(f, &c);
	switch (letter = *f->next) {
	case 'd':
	case 'i':
	case 'o':
	case 'u':
	case 'x':
	case 'X':
		convert_integer(f, &c, letter);
		break;
	case 'p':
		put_integer(f, &c, "0x", (uintptr_t)va_arg(f->args, void *),
		    "0123456789abcdef");
		break;
	case 's':
		put_string(f, &c, va_arg(f->args, const char *));
		break;
	case 'c':
		letter = (char)va_arg(f->args, int);
		put_field(f, &c, "", 0, &letter, 1);
		break;
	default:
		put(f, '%', 1);
		if (letter != '%')
			return;
	}
	f->next++;
}

int
format(sink_fn *sink, void *arg, const char *text, va_list args)
{
	struct formatter f = { .sink = sink, .arg = arg, .next = text };

	va_copy(f.args, args);
	while (*f.next != '\0') {
		if (accept(&f, '%'))
			convert(&f);
		else
			put(&f, *f.next++, 1);
	}
	va_end(f.args);
	return f.length;
}
