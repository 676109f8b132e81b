/* Formatted text: to the console, to a string, or as a request's result. */
#include "kernel.h"

static bool muted;

/* While this built-in module is disabled, what modules print is dropped. */
MODULE(MODULE_CLASS_DRIVER, console, NULL);

static int
console_modcmd(modcmd_t command, void *arg)
{
	(void)arg;
	muted = command == MODULE_CMD_FINI;
	return 0;
}

/* The text is copied first, so that a bad pointer is the module's fault. */
struct line {
	size_t size;
	char text[128];
};

static void
send_line(struct line *line)
{
	guard_enter_kernel();
	channel_write(MESSAGE_CONSOLE, line->text, muted ? 0 : line->size);
	channel_flush();
	guard_leave_kernel();
	line->size = 0;
}

static void
to_console(void *arg, char c)
{
	struct line *line = arg;

	if (line->size == sizeof(line->text))
		send_line(line);
	line->text[line->size++] = c;
}

int
vprintf(const char *text, va_list args)
{
	struct line line;
	int length;

	line.size = 0;
	length = format(to_console, &line, text, args);
	send_line(&line);
	return length;
}

int
printf(const char *text, ...)
{
	va_list args;
	int length;

	va_start(args, text);
	length = vprintf(text, args);
	va_end(args);
	return length;
}

/* A compiler may turn a printf() into one of these two. */
int
puts(const char *text)
{
	return printf("%s\n", text);
}

int
putchar(int c)
{
	printf("%c", c);
	return c;
}

struct string {
	char *end;
	size_t room;
};

static void
to_string(void *arg, char c)
{
	struct string *string = arg;

	if (string->room > 1) {
		*string->end++ = c;
		string->room--;
	}
}

int
vsnprintf(char *buffer, size_t size, const char *text, va_list args)
{
	struct string string = { buffer, size };
	int length = format(to_string, &string, text, args);

	if (size != 0)
		*string.end = '\0';
	return length;
}

int
snprintf(char *buffer, size_t size, const char *text, ...)
{
	va_list args;
	int length;

	va_start(args, text);
	length = vsnprintf(buffer, size, text, args);
	va_end(args);
	return length;
}

static void
to_result(void *arg, char c)
{
	(void)arg;
	channel_write(MESSAGE_RESULT, &c, 1);
}

void
reply(const char *text, ...)
{
	va_list args;

	va_start(args, text);
	format(to_result, NULL, text, args);
	va_end(args);
}
