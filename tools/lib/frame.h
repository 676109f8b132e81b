/* The frames of <kernel/protocol.h>, on the workstation. */
#ifndef LIB_FRAME_H
#define LIB_FRAME_H

#include <stdbool.h>
#include <stddef.h>

#include <kernel/protocol.h>

struct frame {
	uint32_t code;
	size_t size;
	unsigned char bytes[FRAME_MAX + 1]; /* room for a terminator */
};

void frame_start(struct frame *, uint32_t code);
void frame_of_number(struct frame *, uint32_t code, uint32_t number);

/* Add to a request. These exit if it grows too long. */
void frame_add_word(struct frame *, const char *);
void frame_add_integer(struct frame *, bool negative, unsigned long long);

/* A reader gets all the bytes that it is asked for, or fails. */
typedef bool frame_reader(void *, void *, size_t);
bool frame_read(struct frame *, frame_reader *, void *);
bool frame_write(const struct frame *, int fd);

#endif
