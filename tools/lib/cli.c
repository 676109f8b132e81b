#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>
#include <time.h>

#include "lib/cli.h"

#define MOST_QUOTED 200

static noreturn void
exit_with_usage(const char *usage)
{
	const char *end = strstr(usage, "\n\n");

	fwrite(usage, 1, end ? (size_t)(end - usage) + 1 : strlen(usage),
	    stderr);
	exit(2);
}

int
next_option(int argc, char **argv, const char *letters,
    const struct option *options, const char *usage)
{
	int option = getopt_long(argc, argv, letters, options, NULL);

	if (option == 'h') {
		fputs(usage, stdout);
		exit(finish_output());
	}
	if (option == '?')
		exit_with_usage(usage);
	return option;
}

void
usage_error(const char *usage, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vwarnx(format, args);
	va_end(args);
	exit_with_usage(usage);
}

bool
parse_number(const char *text, unsigned long *number)
{
	char *end;

	errno = 0;
	*number = strtoul(text, &end, strpbrk(text, "xX") ? 16 : 10);
	return isdigit((unsigned char)text[0]) && *end == '\0' && errno == 0;
}

bool
parse_integer(const char *text, bool *negative, unsigned long *magnitude)
{
	*negative = *text == '-';
	return parse_number(text + (*negative || *text == '+'), magnitude) &&
	    (!*negative || *magnitude <= ULONG_MAX / 2 + 1);
}

void
put_name(const char *name, FILE *stream)
{
	for (; *name != '\0'; name++) {
		if (iscntrl((unsigned char)*name))
			fprintf(stream, "\\x%02x", (unsigned)*name);
		else
			putc_unlocked(*name, stream);
	}
}

void
quote_name(const char *name)
{
	char start[MOST_QUOTED + 1];
	size_t size = strnlen(name, MOST_QUOTED);

	/* The cut does not fall within a character of UTF-8. */
	while (size > MOST_QUOTED - 3 && (name[size] & 0xc0) == 0x80)
		size--;
	snprintf(start, sizeof(start), "%.*s", (int)size, name);
	put_name(start, stderr);
	if (name[size] != '\0')
		fprintf(stderr, "... (%zu bytes)", strlen(name));
}

int
finish_output(void)
{
	if (fflush(stdout) == 0 && !ferror(stdout))
		return 0;
	warn("standard output");
	return 1;
}

double
monotonic_seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void *
ecalloc(size_t count, size_t size)
{
	void *memory = calloc(count ? count : 1, size);

	if (memory == NULL)
		errx(1, "out of memory");
	return memory;
}

void *
ereallocarray(void *memory, size_t count, size_t size)
{
	if (count > SIZE_MAX / size ||
	    (memory = realloc(memory, count ? count * size : 1)) == NULL)
		errx(1, "out of memory");
	return memory;
}

FILE *
eopen_memstream(char **bytes, size_t *size)
{
	FILE *stream = open_memstream(bytes, size);

	if (stream == NULL)
		errx(1, "out of memory");
	return stream;
}
