/* The properties that init is given. */
#include "internal.h"

static const struct prop_entry *
find(prop_dictionary_t dictionary, const char *key, enum prop_type type)
{
	for (size_t i = dictionary ? dictionary->count : 0; i-- > 0;) {
		const struct prop_entry *entry = &dictionary->entries[i];

		if (strcmp(entry->key, key) == 0)
			return entry->type == type ? entry : NULL;
	}
	return NULL;
}

bool
prop_dictionary_get_bool(prop_dictionary_t dictionary, const char *key,
    bool *value)
{
	const struct prop_entry *entry = find(dictionary, key, PROP_BOOL);

	if (entry != NULL)
		*value = entry->number != 0;
	return entry != NULL;
}

bool
prop_dictionary_get_int64(prop_dictionary_t dictionary, const char *key,
    int64_t *value)
{
	const struct prop_entry *entry = find(dictionary, key, PROP_INTEGER);

	if (entry != NULL)
		*value = entry->number;
	return entry != NULL;
}

bool
prop_dictionary_get_int(prop_dictionary_t dictionary, const char *key,
    int *value)
{
	int64_t wide;

	if (!prop_dictionary_get_int64(dictionary, key, &wide) ||
	    wide != (int)wide)
		return false;
	*value = (int)wide;
	return true;
}

bool
prop_dictionary_get_string(prop_dictionary_t dictionary, const char *key,
    const char **value)
{
	const struct prop_entry *entry = find(dictionary, key, PROP_STRING);

	if (entry != NULL)
		*value = entry->string;
	return entry != NULL;
}
