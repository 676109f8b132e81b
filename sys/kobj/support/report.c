/* Messages. A kernel's printf is not assumed, nor trusted with names. */
#include "context.h"
#include "text.h"

static const char hex_digits[] = "0123456789abcdef";

static void
print_hex(const struct kld_port *port, unsigned long number)
{
	char text[2 * sizeof(number)];
	size_t start = sizeof(text);

	do {
		text[--start] = hex_digits[number % 16];
		number /= 16;
	} while (number != 0);
	port->print(port->cookie, text + start, sizeof(text) - start);
}

/* By long division: on some CPUs the operator is a library call. */
static void
print_decimal(const struct kld_port *port, uint32_t number)
{
	static const uint32_t powers[] = { 1000000000, 100000000, 10000000,
		1000000, 100000, 10000, 1000, 100, 10, 1 };
	char text[sizeof(powers) / sizeof(powers[0])];
	size_t length = 0;

	for (size_t i = 0; i < sizeof(text); i++) {
		unsigned digit = 0;

		for (unsigned bit = 4; bit-- > 0;) {
			if (number >> bit >= powers[i]) {
				number -= powers[i] << bit;
				digit += 1U << bit;
			}
		}
		if (digit != 0 || length != 0 || powers[i] == 1)
			text[length++] = hex_digits[digit];
	}
	port->print(port->cookie, text, length);
}

static void
print_name(const struct kld_port *port, const char *name)
{
	for (const char *start = name;; name++) {
		unsigned char byte = (unsigned char)*name;
		const char escape[] = { '\\', 'x', hex_digits[byte / 16],
			hex_digits[byte % 16] };

		if (byte >= ' ' && byte != 0x7f)
			continue;
		if (name != start)
			port->print(port->cookie, start,
			    (size_t)(name - start));
		if (byte == '\0')
			return;
		port->print(port->cookie, escape, sizeof(escape));
		start = name + 1;
	}
}

static void
print_list(const struct kld_port *port, const char *format, va_list args)
{
	while (*format != '\0') {
		const char *start = format;

		while (*format != '\0' && *format != '%')
			format++;
		if (format != start) {
			port->print(port->cookie, start,
			    (size_t)(format - start));
		} else if (format[1] == 's') {
			print_name(port, va_arg(args, const char *));
			format += 2;
		} else if (format[1] == 'u') {
			print_decimal(port, va_arg(args, unsigned));
			format += 2;
		} else if (kld_after(format, "%lx") != NULL) {
			print_hex(port, va_arg(args, unsigned long));
			format += 3;
		} else {
			port->print(port->cookie, format++, 1);
		}
	}
}

void
kld_print(const struct kld_port *port, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	print_list(port, format, args);
	va_end(args);
}

static int
error_for(enum kld_cause cause)
{
	switch (cause) {
	case KLD_CAUSE_NO_MEMORY:
		return KLD_ENOMEM;
	case KLD_CAUSE_LIMIT:
		return KLD_EFBIG;
	case KLD_CAUSE_TRUNCATED:
	case KLD_CAUSE_REQUEST:
		return KLD_EINVAL;
	default:
		return KLD_ENOEXEC;
	}
}

void
kld_fail(struct kld_context *context, enum kld_cause cause, const char *format,
    ...)
{
	va_list args;

	kld_print(context->port, "%s: ", context->name);
	va_start(args, format);
	print_list(context->port, format, args);
	va_end(args);
	kld_print(context->port, "\n");
	context->error = error_for(cause);
}

/* The line is like "hello.o: E30 puts". */
void
kld_fail_briefly(struct kld_context *context, enum kld_cause cause,
    const char *subject)
{
	const struct kld_port *port = context->port;
	char code[] = ": E00 ";
	unsigned rest = cause;

	for (; rest >= 10; rest -= 10)
		code[3]++;
	code[4] = hex_digits[rest];
	print_name(port, context->name);
	port->print(port->cookie, code, sizeof(code) - 1);
	if (subject != NULL)
		print_name(port, subject);
	port->print(port->cookie, "\n", 1);
	context->error = error_for(cause);
}
