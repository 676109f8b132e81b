/*
 * What passes between the reference kernel and the workstation, on every
 * machine. A frame is a code and a size, then that many bytes. Numbers are
 * 32 bits, little-endian.
 *
 * The kernel speaks first, with MESSAGE_DONE, and the answer to each such
 * message is its next request. The code of any other answer is an errno.
 */
#ifndef KERNEL_PROTOCOL_H
#define KERNEL_PROTOCOL_H

#include <stdint.h>

#define FRAME_HEADER 8
#define FRAME_MAX    32768 /* after the header */

enum message {
	MESSAGE_DONE = 1, /* one number: the errno of the last request */
	MESSAGE_OPEN, /* a path; the answer is the file's size */
	MESSAGE_READ, /* an offset and a size, in the file last opened */

	/* These are text, and get no answer. */
	MESSAGE_CONSOLE, /* for dmesg */
	MESSAGE_NOTICE, /* for dmesg, and for the user who made the request */
	MESSAGE_RESULT
};

/* A request is a series of terminated words. Integers are -?[0-9]+. */
enum verb {
	VERB_SETUP = 1, /* flags, size of the boot image, module path */
	VERB_PRIME, /* module */
	VERB_BOOT,
	VERB_LOAD, /* flags, module, order or ""; then b|i|s, key, value... */
	VERB_UNLOAD, /* name */
	VERB_CALL, /* function, integer... */
	VERB_STAT, /* name, or nothing for all */
	VERB_MAP, /* name */
	VERB_CALLS /* name; the result is lines of text */
};

#define SETUP_FAR    0x1U
#define SETUP_COUNT  0x2U
#define LOAD_FORCE   0x1U
#define LOAD_LAZY    0x2U
/* With this flag, a seed of so many 32-bit integers follows the order. */
#define LOAD_SHUFFLE 0x4U
#define SEED_WORDS   4

#define MAX_PROPERTIES 256
#define MAX_ARGUMENTS  10

/* The results of VERB_STAT are terminated words, these for each module. */
enum stat_field {
	STAT_NAME,
	STAT_CLASS,
	STAT_SOURCE,
	STAT_FLAG,
	STAT_REFS,
	STAT_ADDRESS,
	STAT_SIZE,
	STAT_REQUIRES,
	STAT_FIELDS
};

/* Those of VERB_MAP: the file's path, then these for each section and stub. */
enum map_field {
	MAP_KIND,
	MAP_ADDRESS,
	MAP_SIZE,
	MAP_INDEX,
	MAP_NAME,
	MAP_FIELDS
};

/*
 * Memory, from the start of RAM. The kernel is followed by the arena, where
 * pages come from. The boot image starts the arena: for each file, a frame
 * whose code is the size of the path that its bytes begin with.
 */
#define RAM_SIZE     0x8000000UL
#define ARENA_OFFSET 0x200000UL
#define ARENA_SIZE   (RAM_SIZE - ARENA_OFFSET)

/* Typed at the console: a request is coming; or its time is up. */
#define KEY_REQUEST 'r'
#define KEY_BREAK   'b'

/*
 * SIMH's console carries the simulator's own talk too, so the kernel sends
 * each half of a byte with a mark, high half first. It also says why it is
 * about to halt.
 */
#define SIMH_NIBBLE  0x80U
#define SIMH_RECEIVE 0x90U /* for a frame in the mailbox */
#define SIMH_CLOCK   0x91U /* for the count of instructions, in R0 */
#define SIMH_STOP    0x92U
#define SIMH_START   0x10000UL
#define SIMH_MAILBOX (ARENA_OFFSET - 2UL * FRAME_MAX)

/* The other machines use descriptors that the emulator inherits. */
#define FD_TO_KERNEL   3
#define FD_FROM_KERNEL 4

static inline uint32_t
get_number(const unsigned char *bytes)
{
	return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
	    (uint32_t)bytes[3] << 24;
}

static inline void
put_number(unsigned char *bytes, uint32_t number)
{
	for (int i = 0; i < 4; i++)
		bytes[i] = (unsigned char)(number >> 8 * i);
}

#endif
