#include <assert.h>
#include <string.h>

#include "board.h"
#include "../loader/prelink_file.h"

#define ERASED 0xff

static bool
fails(struct board *board, enum flash_hook hook)
{
	return ++board->calls[hook] == board->fail_at && hook == board->failing;
}

static int
take(size_t *next, size_t room, size_t align, struct kld_memory *memory)
{
	size_t start = (*next + align - 1) & ~(align - 1);

	if (start > room || memory->size > room - start)
		return KLD_ENOMEM;
	memory->address += start;
	memory->bytes += start;
	*next = start + memory->size;
	return 0;
}

static int
place(void *cookie, struct kld_memory *slot, size_t align)
{
	struct board *board = cookie;
	int error;

	if (fails(board, PLACE_SLOT))
		return HOOK_ERROR;
	*slot = (struct kld_memory){ FLASH_BASE, board->rom, slot->size };
	error = take(&board->next_slot, FLASH_SIZE, align, slot);
	board->slots += error == 0;
	return error;
}

static bool
has_power(struct board *board)
{
	if (board->power == 0)
		return false;
	board->power--;
	return true;
}

/* It goes downwards, so that a cut leaves the start of the old module. */
static int
erase(void *cookie, const struct kld_memory *slot)
{
	struct board *board = cookie;

	if (fails(board, ERASE))
		return HOOK_ERROR;
	for (size_t i = slot->size; i-- > 0;) {
		if (!has_power(board))
			return HOOK_ERROR;
		slot->bytes[i] = ERASED;
	}
	board->written = slot->address - FLASH_BASE;
	return 0;
}

static int
write_flash(void *cookie, kld_addr_t address, const void *bytes, size_t size)
{
	struct board *board = cookie;

	assert(address == FLASH_BASE + board->written);
	assert(size != 0 && (address | size) % board->flash.write_size == 0);
	assert(size <= board->next_slot - board->written);
	if (fails(board, WRITE))
		return HOOK_ERROR;
	for (size_t i = 0; i < size; i++) {
		if (!has_power(board))
			return HOOK_ERROR;
		board->rom[board->written++] &=
		    ((const unsigned char *)bytes)[i];
	}
	return 0;
}

static void
release(void *cookie, const struct kld_memory *slot)
{
	struct board *board = cookie;

	assert(slot->bytes == board->rom + (slot->address - FLASH_BASE));
	assert(board->slots-- > 0);
}

/* Like many an allocator, it ignores the wish. */
static int
map(void *cookie, struct kld_memory *memory, kld_addr_t low, kld_addr_t high)
{
	struct board *board = cookie;
	int error;

	(void)low;
	(void)high;
	if (fails(board, MAP_RAM))
		return HOOK_ERROR;
	*memory = (struct kld_memory){ RAM_BASE, board->ram, memory->size };
	error = take(&board->next_ram, RAM_SIZE, board->recorder.port.page_size,
	    memory);
	board->mappings += error == 0;
	return error;
}

static void
unmap(void *cookie, const struct kld_memory *memory)
{
	struct board *board = cookie;

	assert(memory->bytes == board->ram + (memory->address - RAM_BASE));
	assert(board->mappings-- > 0);
}

static int
protect(void *cookie, const struct kld_memory *memory, enum kld_access access)
{
	(void)access;
	assert(memory->address - FLASH_BASE < FLASH_SIZE);
	return fails(cookie, SEAL_OFF) ? HOOK_ERROR : 0;
}

void
board_reset(struct board *board)
{
	recorder_check_idle(&board->recorder);
	assert(board->slots == 0 && board->mappings == 0);
	assert(board->flash.oldest == NULL);
	recorder_clear(&board->recorder);
	memset(board->calls, 0, sizeof(board->calls));
	memset(board->ram, 0xa5, sizeof(board->ram));
	board->fail_at = board->recorder.fail_at = 0;
	board->next_slot = board->next_ram = 0;
	board->power = SIZE_MAX;
}

void
board_init(struct board *board, const struct target *target)
{
	struct kld_port *port = &board->recorder.port;

	memset(board, 0, offsetof(struct board, rom));
	memset(board->rom, ERASED, sizeof(board->rom));
	recorder_init(&board->recorder, target);
	port->map = map;
	port->unmap = unmap;
	port->sync = NULL;
	port->protect = protect;
	port->page_size = 8;
	port->scope = &board->flash.scope;
	board->flash = (struct kld_flash){ .scope = { kld_find_installed },
		.firmware_id = &board->firmware_id,
		.firmware_id_size = sizeof(board->firmware_id),
		.write_size = 4,
		.place = place,
		.erase = erase,
		.write = write_flash,
		.release = release };
	board_reset(board);
}

int
board_install(struct board *board, const struct file *file, unsigned flags,
    struct kld_object **object)
{
	struct recorder *recorder = &board->recorder;
	struct kld_request request = request_for(recorder, file->bytes,
	    file->size, true);

	request.flags = flags;
	recorder->loaded = false;
	return recorder->target->install(&recorder->port, &board->flash,
	    &request, object);
}

int
board_attach(struct board *board, size_t offset, struct kld_object **object)
{
	const struct kld_request request = { .name = "module" };
	const struct kld_memory rest = { FLASH_BASE + offset,
		board->rom + offset, FLASH_SIZE - offset };
	const unsigned changes = board->calls[ERASE] + board->calls[WRITE];
	int error = kld_attach(&board->recorder.port, &board->flash, &request,
	    &rest, object);

	assert(board->calls[ERASE] + board->calls[WRITE] == changes);
	board->slots += error == 0;
	return error;
}

struct file
prelinked(struct builder *builder)
{
	struct file result;

	finish_object(builder);
	result = prelink_file(&(struct file){ "module",
				  (void *)builder->file.bytes,
				  builder->file.size },
	    NULL, false);
	assert(result.bytes != NULL);
	discard_object(builder);
	return result;
}
