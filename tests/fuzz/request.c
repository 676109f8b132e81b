/*
 * The input is a verb, then the words of a request to the reference kernel.
 * What the decoder takes must point at whole words.
 */
#include "../../sys/kernel/request.h"
#include "fuzz.h"

static void
check_word(const char *word, const char *words, size_t size)
{
	assert(word == NULL ||
	    (word >= words && word + strlen(word) < words + size &&
		(word == words || word[-1] == '\0')));
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct request request;
	const char *words = (const char *)data + 1;

	if (size-- == 0 || request_decode(*data, words, size, &request) != NULL)
		return 0;
	check_word(request.name, words, size);
	check_word(request.order, words, size);
	assert(request.count <=
	    (*data == VERB_LOAD ? MAX_PROPERTIES : MAX_ARGUMENTS));
	for (size_t i = 0; *data == VERB_LOAD && i < request.count; i++) {
		check_word(request.properties[i].key, words, size);
		check_word(request.properties[i].string, words, size);
	}
	return 0;
}
