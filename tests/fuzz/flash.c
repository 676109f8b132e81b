/*
 * Installing and attaching. The first byte chooses a target, and whether to
 * damage its prelinked sample or the slot that this is installed in. The rest
 * is changes of three bytes: an offset and a value.
 */
#include "../../sys/kobj/flash/record.h"
#include "../flash/board.h"
#include "fuzz.h"

#define MOST_TARGETS 64

static struct board board;

static void
damage(unsigned char *bytes, size_t room, const uint8_t *changes, size_t size)
{
	for (; size >= 3; size -= 3, changes += 3)
		bytes[(changes[0] + 256U * changes[1]) % room] = changes[2];
}

/* These follow every pointer and index that the slot holds. */
static void
use_and_unload(struct kld_object *object)
{
	struct kld_definition found;
	const char *name;
	kld_addr_t offset;

	image_hash(object);
	kld_lookup_in(object, "entry");
	kld_find_symbol(&board.recorder.port, "nothing", &found);
	if (kld_locate(object, kld_segment(object, KLD_TEXT).address, &name,
		&offset))
		assert(strlen(name) < FLASH_SIZE);
	kld_unload(object);
	board_reset(&board);
}

/* The checksum is made right again, so that the rest of the checks are met. */
static void
damage_slot(size_t slot_size, const uint8_t *changes, size_t size)
{
	uint32_t sum;

	slot_size -= sizeof(sum);
	damage(board.rom, slot_size, changes, size);
	sum = kld_checksum(KLD_RECORD_MAGIC, board.rom, slot_size);
	memcpy(board.rom + slot_size, &sum, sizeof(sum));
}

static void
peek_at(const struct file *file)
{
	char bytes[16];
	struct kld_request request = request_for(&board.recorder, file->bytes,
	    file->size, false);

	board.recorder.target->peek(&board.recorder.port, &request,
	    &(struct kld_peek){ "link_set", 0, bytes, sizeof(bytes), 0 });
}

static const struct file *
sample_for(unsigned choice)
{
	static const struct target *tested[MOST_TARGETS];
	static struct file samples[MOST_TARGETS];
	static unsigned count;
	struct builder builder;

	if (count == 0) {
		EACH_TARGET (target) {
			begin_sample(&builder, target, SHT_RELA, "near8");
			samples[count] = prelinked(&builder);
			tested[count++] = target;
		}
	}
	assert(count != 0);
	board_init(&board, tested[choice % count]);
	board.recorder.scratch_cap = 1U << 20;
	return &samples[choice % count];
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct file *sample = sample_for(size ? data[0] / 2 : 0);
	struct file file = file_of((const void *)sample->bytes, sample->size);
	const bool in_file = size != 0 && data[0] % 2;
	struct kld_object *object;

	if (in_file) {
		damage((void *)file.bytes, file.size, data + 1, size - 1);
		peek_at(&file);
	}
	if (board_install(&board, &file, 0, &object) == 0) {
		const struct kld_memory slot = kld_slot(object);
		const size_t ram =
		    ((const struct kld_record *)(const void *)slot.bytes)
			->ram_address -
		    RAM_BASE;

		use_and_unload(object);
		board.next_ram = ram;
		if (!in_file && size != 0)
			damage_slot(slot.size, data + 1, size - 1);
		if (board_attach(&board, slot.address - FLASH_BASE, &object) ==
		    0)
			use_and_unload(object);
		else
			assert(!in_file);
	} else {
		assert(in_file);
	}
	board_reset(&board);
	free(file.bytes);
	return 0;
}
