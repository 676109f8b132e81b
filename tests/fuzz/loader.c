/*
 * The input is a module for any target. It is loaded from memory and through
 * the read hook, into different junk, and both must end the same way. Then it
 * is loaded with one hook failing, or from a file that changes.
 */
#include "../loader/sample.h"
#include "fuzz.h"

/* More bits of OPTIONS. */
#define LARGE_PAGES 0x08U
#define WISH	    0x10U
#define REFUSE_WISH 0x20U
#define CHANGING    0x40U
#define ROOMY	    0x80U /* slow, but Thumb's shorter branches need islands */

static void
set_up(struct recorder *recorder, const struct target *target,
    const uint8_t *data)
{
	static const char *const extra[] = { ".comment", NULL };
	struct kld_port *port = &recorder->port;

	recorder_init(recorder, target);
	vary_features(port, data);
	port->page_size = data[OPTIONS] & LARGE_PAGES ? 4096 : 64;
	port->limits.memory_size = data[OPTIONS] & ROOMY ? 0x140000 : 0x10000;
	port->limits.name_length = 200;
	port->extra_sections = extra;
	recorder->base += data[PLACE] * port->page_size;
	recorder->refuse_wish = data[OPTIONS] & REFUSE_WISH;
	if (data[OPTIONS] & WISH) {
		port->text_start = kernel_address(recorder, "near");
		port->text_end = MODULE_BASE;
	}
}

static void
ask_about(const struct kld_object *object)
{
	struct kld_symbol_info symbol = { 0 };
	struct kld_memory memory;
	const char *name;
	kld_addr_t offset;

	for (unsigned i = 0; i < kld_symbol_count(object); i++) {
		kld_symbol(object, i, &symbol);
		assert(strlen(symbol.name) <= 200);
	}
	if (kld_locate(object, symbol.address, &name, &offset))
		assert(strlen(name) <= 200);
	if (kld_find_section(object, "link_set", &memory) && memory.size != 0)
		assert(memory.bytes + memory.size - 1 ==
		    bytes_at(kld_owner(object),
			memory.address + memory.size - 1));
}

/* The error, or else a hash of the image. */
static uint64_t
outcome(struct recorder *recorder, const uint8_t *data, size_t size,
    bool by_hook)
{
	struct kld_request request = request_for(recorder, data, size, by_hook);
	struct kld_object *object;
	uint64_t result;

	request.flags = data[OPTIONS] & (KLD_LAZY | KLD_SPLIT_INIT);
	if (data[OPTIONS] & ORDERED) {
		request.order = kld_order_by_text;
		request.order_arg = &sample_order;
	}
	result = (uint64_t)checked_link(recorder, &request, &object);
	if (object != NULL) {
		/* Lazy stubs hold addresses of the loader's own tables. */
		if (!(request.flags & KLD_LAZY))
			result = image_hash(object);
		kld_free_init(object);
		ask_about(object);
		kld_unload(object);
	}
	recorder_check_idle(recorder);
	return result;
}

static void
change_a_byte(struct recorder *recorder)
{
	uint8_t *data = (uint8_t *)recorder->file.memory;
	size_t at = (data[CHANGE] + 1U) * (recorder->calls[READ] + 977UL) *
	    (data[CALL] + recorder->calls[ALLOC]) % recorder->file.size;

	if (at >= EI_NIDENT)
		data[at] ^= data[HOOK];
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct target *target;
	struct recorder first, second;
	uint8_t *copy;

	if (size < EI_NIDENT || !(target = target_of("input", data, size)))
		return -1;
	set_up(&first, target, data);
	set_up(&second, target, data);
	second.junk = (unsigned char)~first.junk;
	assert(outcome(&first, data, size, false) ==
	    outcome(&second, data, size, true));
	assert(strcmp(first.messages, second.messages) == 0);
	if (data[CALL] == 0)
		return 0;

	set_up(&first, target, data);
	if (data[OPTIONS] & CHANGING) {
		first.meddle = change_a_byte;
	} else {
		first.failing = data[HOOK] % HOOKS;
		first.fail_at = data[CALL];
	}
	copy = memcpy(ecalloc(size, 1), data, size);
	outcome(&first, copy, size, true);
	free(copy);
	return 0;
}
