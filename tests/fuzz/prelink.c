/*
 * The input is a module. If it loads and can be prelinked, the result loads
 * too. The two images are the same, unless stubs or GOT slots are made, whose
 * order may differ. The loader's fuzzer is given damaged prelinked files.
 */
#include "lib/origin.h"
#include "../loader/prelink_file.h"
#include "../loader/sample.h"
#include "fuzz.h"

#define MOST_MEMORY 0x20000

struct outcome {
	bool loaded, has_stubs, branches_astray;
	uint64_t hash;
};

static void
note_stub(void *outcome,
    const struct kld_stub_info *stub __attribute__((unused)))
{
	((struct outcome *)outcome)->has_stubs = true;
}

/*
 * A damaged symbol or addend may send a branch between two sections far out of
 * the module. Once the two sections are joined, no stub is made for that.
 */
static bool
is_about_a_stray_branch(const char *message)
{
	const char *value = strstr(message, "the value ");

	return value != NULL && strstr(value, "no stub can serve") != NULL &&
	    strtoull(value + strcspn(value, "0"), NULL, 16) > MOST_MEMORY;
}

static struct outcome
load(const struct file *file, const uint8_t *data,
    const struct kld_order_text *order)
{
	struct outcome outcome = { 0 };
	struct recorder recorder;
	struct kld_request request;
	struct kld_object *object;

	recorder_init(&recorder, target_of("input", file->bytes, file->size));
	vary_features(&recorder.port, data);
	recorder.port.limits.memory_size = MOST_MEMORY;
	request = request_for(&recorder, file->bytes, file->size, false);
	request.flags = KLD_SPLIT_INIT;
	request.order = order != NULL ? kld_order_by_text : NULL;
	request.order_arg = order;
	if (checked_link(&recorder, &request, &object) != 0) {
		outcome.branches_astray = is_about_a_stray_branch(
		    recorder.messages);
		return outcome;
	}
	outcome.loaded = true;
	outcome.hash = image_hash(object);
	kld_each_stub(object, note_stub, &outcome);
	kld_unload(object);
	return outcome;
}

static void
check_origin(const struct file *prelinked, const struct file *original)
{
	struct origin origin;

	assert(read_origin(prelinked, &origin));
	assert(check_original(&origin, original));
	free(origin.sections);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct kld_order_text *order;
	struct file file, prelinked = { 0 };
	struct outcome before = { 0 }, after;
	struct origin origin;

	if (size < EI_NIDENT)
		return -1;
	file = file_of(data, size);
	order = data[OPTIONS] & ORDERED ? &sample_order : NULL;
	if (read_origin(&file, &origin) &&
	    (before = load(&file, data, order)).loaded)
		prelinked = prelink_file(&file, order, size % 2);
	if (prelinked.bytes != NULL) {
		after = load(&prelinked, data, NULL);
		assert(after.loaded ||
		    (before.has_stubs && after.branches_astray));
		assert(before.has_stubs || after.hash == before.hash ||
		    uses_got(&file));
		check_origin(&prelinked, &file);
	}
	free(origin.sections);
	free(prelinked.bytes);
	free(file.bytes);
	return 0;
}
