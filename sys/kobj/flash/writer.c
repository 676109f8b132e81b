/* Writing a slot in order, in whole units, and summing it on the way. */
#include "install.h"

#define LEAST_BUFFER 64U

static bool
flush(const struct kld_writer *writer, size_t size)
{
	const struct kld_installed *installed = writer->installed;
	struct kld_context *context = &installed->object->context;
	const kld_addr_t address = installed->slot.address + writer->done -
	    size;
	int error;

	if (writer->is_dry || size == 0)
		return true;
	error = installed->flash->write(context->port->cookie, address,
	    writer->buffer, size);
	return error == 0 ||
	    KLD_HOOK_FAILED(context, error, KLD_CAUSE_FLASH, NULL,
		"cannot write the flash at 0x%lx (error %u)", address,
		(unsigned)error);
}

KLD_STAGE bool
kld_write(struct kld_writer *writer, const void *bytes, size_t size)
{
	const size_t mask = writer->room - 1;

	writer->sum = kld_checksum(writer->sum, bytes, size);
	for (size_t i = 0; i < size; i++) {
		writer->buffer[writer->done++ & mask] =
		    ((const unsigned char *)bytes)[i];
		if ((writer->done & mask) == 0 && !flush(writer, writer->room))
			return false;
	}
	return true;
}

static bool
put_in_slot(struct kld_output *output, const void *bytes, size_t size)
{
	return kld_write((struct kld_writer *)output, bytes, size);
}

KLD_STAGE bool
kld_open_writer(struct kld_writer *writer,
    const struct kld_installed *installed, struct kld_arena *arena)
{
	const size_t unit = kld_write_size(installed->flash);
	struct kld_context *context = &installed->object->context;

	if (unit & (unit - 1))
		return KLD_FAIL(context, KLD_CAUSE_REQUEST, NULL,
		    "the flash's write_size is not a power of two");
	writer->output.put = put_in_slot;
	writer->installed = installed;
	writer->room = unit > LEAST_BUFFER ? unit : LEAST_BUFFER;
	writer->buffer = kld_alloc(context, arena, 1, writer->room);
	return writer->buffer != NULL;
}

KLD_STAGE void
kld_rewind(struct kld_writer *writer, bool is_dry)
{
	writer->done = 0;
	writer->sum = KLD_RECORD_MAGIC;
	writer->is_dry = is_dry;
}

KLD_STAGE bool
kld_skip_to(struct kld_writer *writer, size_t offset)
{
	while (writer->done < offset) {
		if (!kld_write(writer, "", 1))
			return false;
	}
	return true;
}

/* The checksum is the last word to be written, so no cut leaves it right. */
KLD_STAGE bool
kld_seal(struct kld_writer *writer, size_t slot_size)
{
	uint32_t sum;

	if (!kld_skip_to(writer, slot_size - sizeof(sum)))
		return false;
	sum = writer->sum;
	return kld_write(writer, &sum, sizeof(sum)) &&
	    flush(writer, writer->done & (writer->room - 1));
}
