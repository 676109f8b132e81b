/* A module that does as its properties say. */
#include "helper.h"

MODULE(MODULE_CLASS_MISC, k_helper, NULL);

int refuse_fini(int);

static int fini_error;
static char companion[MAXMODNAME];

int
refuse_fini(int error)
{
	return fini_error = error;
}

static void
print_properties(prop_dictionary_t properties)
{
	const char *string;
	int64_t integer;
	bool boolean;

	if (prop_dictionary_get_bool(properties, "boolean", &boolean))
		printf("boolean %d\n", boolean);
	if (prop_dictionary_get_int64(properties, "integer", &integer))
		printf("integer %lld\n", (long long)integer);
	if (prop_dictionary_get_string(properties, "string", &string))
		printf("string <%s>\n", string);
	if (prop_dictionary_get_string(properties, "other", &string))
		printf("other <%s>\n", string);
}

/* The error of module_load() or module_unload() becomes that of init. */
static int
init(prop_dictionary_t properties)
{
	int wanted = MODULE_CLASS_ANY, error = 0;
	const char *name;

	print_properties(properties);
	prop_dictionary_get_int(properties, "class", &wanted);
	prop_dictionary_get_int(properties, "error", &error);
	if (prop_dictionary_get_string(properties, "unload", &name))
		return module_unload(name);
	if (!prop_dictionary_get_string(properties, "load", &name))
		return error;
	snprintf(companion, sizeof(companion), "%s", name);
	return module_load(name, 0, NULL, (modclass_t)wanted);
}

static int
k_helper_modcmd(modcmd_t command, void *properties)
{
	if (command == MODULE_CMD_INIT)
		return init(properties);
	if (command != MODULE_CMD_FINI)
		return ENOTTY;
	if (fini_error != 0 || companion[0] == '\0')
		return fini_error;
	return module_unload(companion);
}
