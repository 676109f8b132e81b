/* What every command does alike. Each function exits on failure. */
#ifndef LIB_CLI_H
#define LIB_CLI_H

#include <err.h>
#include <getopt.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <stdnoreturn.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/*
 * getopt_long(), which also answers --help with the usage text and refuses
 * unknown options. The table must hold HELP_OPTION.
 */
/* clang-format off */
#define HELP_OPTION { "help", no_argument, NULL, 'h' }
/* clang-format on */
int next_option(int, char **, const char *, const struct option *,
    const char *usage);

/* Say what is wrong, print the first paragraph of the usage, and exit 2. */
noreturn void usage_error(const char *usage, const char *, ...)
    __attribute__((format(printf, 2, 3)));

/* The whole string, as a decimal or 0x number. */
bool parse_number(const char *, unsigned long *);
/* Likewise, with an optional sign. It may have up to 64 bits. */
bool parse_integer(const char *, bool *negative, unsigned long *magnitude);

/* Write a name with its control bytes escaped. */
void put_name(const char *, FILE *);
/* Likewise, but as part of a message, so a long one is cut short. */
void quote_name(const char *);

/* Exit status for a command that is done: 1 if its results were lost. */
int finish_output(void);

double monotonic_seconds(void);

void *ecalloc(size_t, size_t);
void *ereallocarray(void *, size_t, size_t);
FILE *eopen_memstream(char **, size_t *);

#endif
