/* Compress and restore some text with zlib, and print its checksums. */
#include <sys/kmem.h>
#include <sys/module.h>
#include <sys/systm.h>

#include <zlib.h>

MODULE(MODULE_CLASS_MISC, zlib, NULL);

#define SIZE	    12000U
#define GZIP_WINDOW (16 + 12)

int zlib_round_trips(void);

static unsigned char plain[SIZE], packed[2 * SIZE], restored[SIZE];

/* kmem_free() wants the size, so it is kept in front. */
static void *
allocate(void *opaque, unsigned count, unsigned size)
{
	size_t total = (size_t)count * size + sizeof(uint64_t);
	uint64_t *block = kmem_alloc(total, KM_SLEEP);

	(void)opaque;
	if (block == NULL)
		return NULL;
	*block = total;
	return block + 1;
}

static void
release(void *opaque, void *memory)
{
	uint64_t *block = (uint64_t *)memory - 1;

	(void)opaque;
	kmem_free(block, (size_t)*block);
}

static z_stream
stream_between(unsigned char *in, unsigned in_size, unsigned char *out,
    unsigned out_size)
{
	return (z_stream){ .next_in = in,
		.avail_in = in_size,
		.next_out = out,
		.avail_out = out_size,
		.zalloc = allocate,
		.zfree = release };
}

static bool
round_trip(int level, int strategy)
{
	z_stream z = stream_between(plain, SIZE, packed, sizeof(packed));
	unsigned size;

	if (deflateInit2(&z, level, Z_DEFLATED, GZIP_WINDOW, 5, strategy) ||
	    deflate(&z, Z_FINISH) != Z_STREAM_END || deflateEnd(&z))
		return false;
	size = (unsigned)z.total_out;
	memset(restored, 0, SIZE);
	z = stream_between(packed, size, restored, SIZE);
	if (inflateInit2(&z, GZIP_WINDOW) ||
	    inflate(&z, Z_FINISH) != Z_STREAM_END || inflateEnd(&z))
		return false;
	printf("level %d: %u bytes, crc32 %08lx; restored, adler32 %08lx\n",
	    level, size, crc32(0, packed, size), adler32(1, restored, SIZE));
	return memcmp(plain, restored, SIZE) == 0;
}

/* How many of zlib's five ways to compress gave the text back. */
int
zlib_round_trips(void)
{
	static const char *const words[] = { "load ", "the ", "module ",
		"branch ", "far ", "...... ", "kernel ", "text.\n" };
	const char *word = "";
	uint32_t seed = 1;

	for (size_t i = 0; i < SIZE; i++) {
		seed = seed * 1664525 + 1013904223;
		if (*word == '\0')
			word = words[seed >> 29];
		plain[i] = (unsigned char)(seed >> 26 ? *word++ : seed >> 16);
	}
	return round_trip(0, Z_DEFAULT_STRATEGY) + round_trip(1, Z_FIXED) +
	    round_trip(2, Z_RLE) + round_trip(3, Z_HUFFMAN_ONLY) +
	    round_trip(6, Z_DEFAULT_STRATEGY);
}

static int
zlib_modcmd(modcmd_t command, void *properties)
{
	(void)properties;
	return command <= MODULE_CMD_FINI ? 0 : ENOTTY;
}
