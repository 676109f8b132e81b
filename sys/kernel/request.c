/* The request decoder. It needs nothing else of the kernel. */
#include <sys/systm.h>

#include "request.h"

struct cursor {
	const char *next, *end;
	const char *fault; /* after one, words are empty and numbers zero */
};

static bool
has_more(const struct cursor *cursor)
{
	return cursor->fault == NULL && cursor->next != cursor->end;
}

static void
require(struct cursor *cursor, bool condition, const char *fault)
{
	if (!condition && cursor->fault == NULL)
		cursor->fault = fault;
}

static const char *
take_word(struct cursor *cursor)
{
	const char *word = cursor->next;

	require(cursor, has_more(cursor), "a word is missing");
	if (cursor->fault != NULL)
		return "";
	cursor->next += strlen(word) + 1;
	return word;
}

/* An integer from -max_negative to max, in two's complement. */
static uint64_t
take_integer(struct cursor *cursor, uint64_t max_negative, uint64_t max)
{
	static const char too_large[] = "an integer is too large for this CPU";
	const char *text = take_word(cursor);
	bool negative = *text == '-';
	uint64_t value = 0;

	text += negative;
	do {
		unsigned digit = (unsigned)(*text - '0');

		require(cursor, digit < 10, "an integer is malformed");
		require(cursor, value <= UINT64_MAX / 10, too_large);
		value = value * 10 + digit;
		require(cursor, value >= digit, too_large);
	} while (cursor->fault == NULL && *++text != '\0');
	require(cursor, value <= (negative ? max_negative : max), too_large);
	if (cursor->fault != NULL)
		return 0;
	return negative ? -value : value;
}

static unsigned long
take_unsigned(struct cursor *cursor, unsigned long max)
{
	return (unsigned long)take_integer(cursor, 0, max);
}

static void
take_property(struct cursor *cursor, struct prop_entry *entry)
{
	char type = *take_word(cursor);

	*entry = (struct prop_entry){ .key = take_word(cursor) };
	if (type == 's') {
		entry->type = PROP_STRING;
		entry->string = take_word(cursor);
		return;
	}
	require(cursor, type == 'b' || type == 'i', "a property has no type");
	entry->type = type == 'b' ? PROP_BOOL : PROP_INTEGER;
	entry->number = (int64_t)take_integer(cursor, (uint64_t)INT64_MAX + 1,
	    INT64_MAX);
}

static void
take_load(struct cursor *cursor, struct request *request)
{
	const char *order;

	request->flags = take_unsigned(cursor,
	    LOAD_FORCE | LOAD_LAZY | LOAD_SHUFFLE);
	request->name = take_word(cursor);
	order = take_word(cursor);
	request->order = *order != '\0' ? order : NULL;
	for (size_t i = 0; (request->flags & LOAD_SHUFFLE) && i < SEED_WORDS;
	     i++)
		request->seed[i] = (uint32_t)take_unsigned(cursor, UINT32_MAX);
	while (has_more(cursor) && request->count < REQUEST_PROPERTIES)
		take_property(cursor, &request->properties[request->count++]);
}

static void
take_call(struct cursor *cursor, struct request *request)
{
	request->name = take_word(cursor);
	while (has_more(cursor) && request->count < MAX_ARGUMENTS)
		request->arguments[request->count++] =
		    (unsigned long)take_integer(cursor, ~0UL / 2 + 1, ~0UL);
}

const char *
request_decode(uint32_t verb, const char *words, size_t size,
    struct request *request)
{
	struct cursor cursor = { words, words + size, NULL };

	memset(request, 0, offsetof(struct request, properties));
	if (size != 0 && words[size - 1] != '\0')
		return "the last word does not end";
	switch (verb) {
	case VERB_SETUP:
		request->flags = take_unsigned(&cursor,
		    SETUP_FAR | SETUP_COUNT);
		request->boot_size = take_unsigned(&cursor, ARENA_SIZE);
		request->name = take_word(&cursor);
		break;
	case VERB_LOAD:
		take_load(&cursor, request);
		break;
	case VERB_CALL:
		take_call(&cursor, request);
		break;
	case VERB_STAT:
		request->name = has_more(&cursor) ? take_word(&cursor) : NULL;
		break;
	case VERB_PRIME:
	case VERB_UNLOAD:
	case VERB_MAP:
	case VERB_CALLS:
		request->name = take_word(&cursor);
		break;
	case VERB_BOOT:
		break;
	default:
		return "the verb is unknown";
	}
	request->verb = (enum verb)verb;
	require(&cursor, !has_more(&cursor), "it has too many words");
	return cursor.fault;
}
