/* Reading a prelinked module's data without giving the module any memory. */
#include "install.h"

/* This keeps the bytes of a part that were asked for. */
struct capture {
	struct kld_output output;
	unsigned char *next;
	size_t skip, left;
};

static bool
put_in_capture(struct kld_output *output, const void *bytes, size_t size)
{
	struct capture *capture = (struct capture *)output;

	for (size_t i = 0; i < size && capture->left != 0; i++) {
		if (capture->skip != 0) {
			capture->skip--;
		} else {
			*capture->next++ = ((const unsigned char *)bytes)[i];
			capture->left--;
		}
	}
	return true;
}

/* The segments lie as planned, but a page up, so that no pointer is null. */
static void
make_up_addresses(struct kld_load *load)
{
	const struct kld_plan *plan = &load->plan;

	kld_begin_image(load);
	for (uint32_t i = 0; i < plan->loaded_count; i++) {
		struct kld_chunk *chunk = &plan->chunks[kld_nth(plan, i)];

		chunk->address += KLD_PRELINK_PAGE +
		    KLD_LITTLE(load->input.header.planned[chunk->segment]);
	}
	kld_rebind_own(load->linker.bindings, plan);
}

static bool
look(struct kld_stream *stream, struct kld_peek *peek)
{
	const struct kld_plan *plan = &stream->load.plan;
	struct kld_memory wanted = { peek->address, NULL, ~(size_t)0 };

	if (peek->section != NULL &&
	    !kld_find_section(stream->load.object, peek->section, &wanted))
		return true;
	for (uint32_t i = 0; i < plan->loaded_count; i++) {
		const uint32_t index = kld_nth(plan, i);
		const struct kld_chunk *chunk = &plan->chunks[index];
		struct capture capture = { { put_in_capture }, peek->buffer,
			wanted.address - chunk->address, peek->size };

		if (capture.skip >= chunk->size)
			continue;
		peek->available = chunk->size - capture.skip;
		if (peek->available > wanted.size)
			peek->available = wanted.size;
		if (capture.left > peek->available)
			capture.left = peek->available;
		return plan->input->sections[index].type == SHT_NOBITS ||
		    kld_stream_part(stream, index, &capture.output);
	}
	return true;
}

/* The port is shown without its symbols, so that nothing is bound or held. */
KLD_PER_TARGET int
kld_peek(const struct kld_port *port, const struct kld_request *request,
    struct kld_peek *peek)
{
	struct kld_port bare = *port;
	struct kld_stream stream = { .only_pointers = true };
	struct kld_object *object;
	bool done;

	bare.symbols = NULL;
	bare.scope = NULL;
	bare.resolve = NULL;
	peek->available = 0;
	__builtin_memset(peek->buffer, 0, peek->size);
	if (!kld_begin_load(&stream.load, &bare, request))
		return KLD_ENOMEM;
	object = stream.load.object;
	object->context.flags = KLD_BIND_NOW;
	done = KLD_CONFIG_FLASH ? kld_open_stream(&stream, request) :
				  KLD_LEFT_OUT(&object->context, "flash");
	if (done) {
		make_up_addresses(&stream.load);
		done = look(&stream, peek);
	}
	if (done)
		object->context.error = 0;
	return kld_end_load(&stream.load, false);
}
