/*
 * The input is an order file for the sample module. Whatever order it gives,
 * no two sections may overlap, and CRLF must not change the result.
 */
#include "../loader/sample.h"
#include "fuzz.h"

static void
check_apart(const struct kld_object *object)
{
	struct kld_section_info a, b;

	for (unsigned i = 0; i < kld_section_count(object); i++) {
		for (unsigned j = 0; j < i && kld_section(object, i, &a); j++)
			assert(!kld_section(object, j, &b) ||
			    (a.memory.address - b.memory.address >=
				    b.memory.size &&
				b.memory.address - a.memory.address >=
				    a.memory.size));
	}
}

/* The error, or else a hash of the image. */
static uint64_t
outcome(struct recorder *recorder, const char *text, size_t size)
{
	static struct builder sample;
	struct kld_order_text order = { "input", text, size };
	struct kld_request request;
	struct kld_object *object;
	uint64_t result;

	if (sample.target == NULL) {
		begin_sample(&sample, target_named("arm"), SHT_REL, "late");
		finish_object(&sample);
	}
	recorder_init(recorder, sample.target);
	recorder->port.page_size = 64;
	recorder->port.limits.name_length = 200;
	recorder->port.limits.glob_steps = 20000;
	request = request_for(recorder, sample.file.bytes, sample.file.size,
	    false);
	request.order = kld_order_by_text;
	request.order_arg = &order;
	result = (uint64_t)checked_load(recorder, &request, &object);
	if (object != NULL) {
		check_apart(object);
		result = image_hash(object);
		kld_unload(object);
	}
	recorder_check_idle(recorder);
	return result;
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *crlf = ecalloc(size, 2);
	struct recorder first, second;
	size_t length = 0;

	for (size_t i = 0; i < size; i++) {
		if (data[i] == '\n' && (i == 0 || data[i - 1] != '\r'))
			crlf[length++] = '\r';
		crlf[length++] = (char)data[i];
	}
	assert(outcome(&first, (const char *)data, size) ==
	    outcome(&second, crlf, length));
	assert(strcmp(first.messages, second.messages) == 0);
	free(crlf);
	return 0;
}
