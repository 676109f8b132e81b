#include <sys/random.h>

#include <string.h>
#include <strings.h>

#include "lib/cli.h"
#include "lib/client.h"

static const char usage[] =
    "usage: modload [-f] [-L] [-R] [-O ORDERFILE] [-b KEY=BOOL]\n"
    "               [-i KEY=INTEGER] [-s KEY=STRING] MODULE\n"
    "\n"
    "Load a module, and those it requires, into the kernel of kobj run.\n"
    "MODULE is a path, or a bare NAME for NAME/NAME.kmod in the module path.\n"
    "\n"
    "  -f          skip the version check; take an object with no MODULE() as\n"
    "              a library; bring back a disabled built-in module\n"
    "  -L          bind calls on first use (VAX only)\n"
    "  -R          lay out functions and variables in a new random order\n"
    "  -O FILE     lay out sections in this order, not that of NAME.order\n"
    "  -b, -i, -s  pass a property to the module's init\n";

struct property {
	const char *key, *string;
	unsigned long number;
	bool negative;
	char type[2];
};

static bool
parse_boolean(const char *text, unsigned long *value)
{
	static const char *const words[] = { "0", "1", "false", "true", "no",
		"yes" };

	for (size_t i = 0; i < COUNT_OF(words); i++) {
		*value = i % 2;
		if (strcasecmp(text, words[i]) == 0)
			return true;
	}
	return false;
}

/* The messages begin as NetBSD's do. */
static void
parse_property(struct property *property, int type, char *text)
{
	char *value = strchr(text, '=');

	if (value == NULL || value == text)
		usage_error(usage,
		    "Invalid parameter '%s': it must be KEY=VALUE", text);
	*value++ = '\0';
	*property = (struct property){ text, value, .type = { (char)type } };
	if (type == 'b' && !parse_boolean(value, &property->number))
		usage_error(usage,
		    "Invalid boolean value '%s': "
		    "it must be 1, true, yes, 0, false or no",
		    value);
	if (type == 'i' &&
	    (!parse_integer(value, &property->negative, &property->number) ||
		(!property->negative && property->number > INT64_MAX)))
		usage_error(usage,
		    "Invalid integer value '%s': "
		    "it must be decimal or 0x, and fit 64 signed bits",
		    value);
}

static void
add_property(struct frame *request, const struct property *property)
{
	frame_add_word(request, property->type);
	frame_add_word(request, property->key);
	if (property->type[0] == 's')
		frame_add_word(request, property->string);
	else
		frame_add_integer(request, property->negative,
		    property->number);
}

/* No emulated machine has entropy of its own. */
static void
add_seed(struct frame *request)
{
	uint32_t seed[SEED_WORDS];

	if (getentropy(seed, sizeof(seed)) != 0)
		err(1, "cannot get random numbers");
	for (size_t i = 0; i < SEED_WORDS; i++)
		frame_add_integer(request, false, seed[i]);
}

int
main(int argc, char **argv)
{
	static const struct option options[] = { HELP_OPTION, { 0 } };
	static struct property properties[MAX_PROPERTIES];
	static struct frame request = { .code = VERB_LOAD };
	const char *order = "";
	unsigned flags = 0;
	size_t count = 0;
	int option;

	while ((option = next_option(argc, argv, "hfLRO:b:i:s:Ppmd", options,
		    usage)) != -1) {
		if (option == 'f')
			flags |= LOAD_FORCE;
		else if (option == 'L')
			flags |= LOAD_LAZY;
		else if (option == 'R')
			flags |= LOAD_SHUFFLE;
		else if (option == 'O' && *optarg == '\0')
			usage_error(usage, "the order file's name is empty");
		else if (option == 'O')
			order = optarg;
		else if (strchr("Ppmd", option) != NULL)
			usage_error(usage,
			    "NetBSD's -%c is not supported: "
			    "there are no property list files here",
			    option);
		else if (count == MAX_PROPERTIES)
			usage_error(usage,
			    "a module takes at most %d properties",
			    MAX_PROPERTIES);
		else
			parse_property(&properties[count++], option, optarg);
	}
	if (argc - optind != 1)
		usage_error(usage, "name one module");

	frame_add_integer(&request, false, flags);
	frame_add_word(&request, argv[optind]);
	frame_add_word(&request, order);
	if (flags & LOAD_SHUFFLE)
		add_seed(&request);
	for (size_t i = 0; i < count; i++)
		add_property(&request, &properties[i]);
	return kernel_request(&request, NULL);
}
