/* The input is a module. If it loads and packs, the result loads the same. */
#include "kobj/pack/pack.h"
#include "../loader/sample.h"
#include "fuzz.h"

/* A hash of the image, or 0 if the module is refused. */
static uint64_t
image_of(const struct file *file, const uint8_t *data,
    const struct kld_order_text *order)
{
	struct recorder recorder;
	struct kld_request request;
	struct kld_object *object;
	uint64_t hash;

	recorder_init(&recorder, target_of("input", file->bytes, file->size));
	vary_features(&recorder.port, data);
	recorder.port.page_size = 256;
	recorder.port.limits.memory_size = 0x10000;
	request = request_for(&recorder, file->bytes, file->size, false);
	request.order = order != NULL ? kld_order_by_text : NULL;
	request.order_arg = order;
	if (checked_link(&recorder, &request, &object) != 0)
		return 0;
	hash = image_hash(object);
	kld_unload(object);
	return hash;
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct pack_options options = { .drop_signature = size % 4 != 0 };
	struct pack_result result;
	struct file file;

	if (size < EI_NIDENT)
		return -1;
	file = file_of(data, size);
	options.relocs = (data[OPTIONS] >> 3) % PACK_KINDS;
	options.order = data[OPTIONS] & ORDERED ? &sample_order : NULL;
	if (pack(&file, &options, &result)) {
		uint64_t before = image_of(&file, data, options.order);

		assert(before == 0 ||
		    before == image_of(&result.file, data, NULL));
		free(result.file.bytes);
	}
	free(file.bytes);
	return 0;
}
