/* Messages. A kernel's printf is not assumed, nor trusted with names. */
#include "object.h"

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

		if (byte >= ' ' && byte != 0x7f)
			continue;
		if (name != start)
			port->print(port->cookie, start,
			    (size_t)(name - start));
		if (byte == '\0')
			return;
		port->print(port->cookie, "\\x0", byte < 16 ? 3 : 2);
		print_hex(port, byte);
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

int
kld_fail(const struct kld_object *object, int error, const char *format, ...)
{
	va_list args;

	kld_print(object->port, "%s: ", object->name);
	va_start(args, format);
	print_list(object->port, format, args);
	va_end(args);
	kld_print(object->port, "\n");
	return error;
}

int
kld_past_limit(const struct kld_object *object, const char *what, size_t limit)
{
	return kld_fail(object, KLD_EFBIG, "%s is past the limit of %u", what,
	    (unsigned)limit);
}
