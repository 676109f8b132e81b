/* The kernel's end of <kernel/protocol.h>. */
#include "kernel.h"

static struct {
	enum message message;
	size_t size;
	char text[HELD_TEXT_BYTES];
} held;

static bool counting;
static unsigned long count;

void
channel_start_count(void)
{
	counting = true;
	count = 0;
	machine_lap();
}

unsigned long
channel_end_count(void)
{
	counting = false;
	return count + machine_lap();
}

static void
begin_transfer(void)
{
	if (counting)
		count += machine_lap();
}

static void
end_transfer(void)
{
	if (counting)
		machine_lap();
}

static void
send_frame(enum message message, const void *bytes, size_t size)
{
	unsigned char header[FRAME_HEADER];

	put_number(header, message);
	put_number(header + 4, (uint32_t)size);
	machine_send(header, sizeof(header));
	machine_send(bytes, size);
}

/* A frame that is too large is read and dropped. Its size tells the caller. */
static size_t
receive_frame(uint32_t *code, void *bytes, size_t room)
{
	unsigned char header[FRAME_HEADER];
	size_t size;

	machine_receive(header, sizeof(header));
	*code = get_number(header);
	size = get_number(header + 4);
	for (size_t left = size, part; left > 0; left -= part) {
		part = left < room ? left : room;
		machine_receive(bytes, part);
	}
	return size;
}

void
channel_flush(void)
{
	if (held.size == 0)
		return;
	begin_transfer();
	send_frame(held.message, held.text, held.size);
	held.size = 0;
	end_transfer();
}

void
channel_write(enum message message, const char *text, size_t size)
{
	for (size_t i = 0; i < size; i++) {
		if (held.message != message || held.size == sizeof(held.text))
			channel_flush();
		held.message = message;
		held.text[held.size++] = text[i];
	}
}

int
channel_ask(enum message message, const void *question, size_t size,
    void *answer, size_t answer_size)
{
	uint32_t error;

	channel_flush();
	begin_transfer();
	send_frame(message, question, size);
	size = receive_frame(&error, answer, answer_size);
	end_transfer();
	return error == 0 && size != answer_size ? EIO : (int)error;
}

size_t
channel_next_request(int error, uint32_t *verb, char words[REQUEST_BYTES])
{
	unsigned char status[4];

	channel_flush();
	put_number(status, (uint32_t)error);
	send_frame(MESSAGE_DONE, status, sizeof(status));
	machine_await_request();
	return receive_frame(verb, words, REQUEST_BYTES);
}
