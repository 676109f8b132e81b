/* Restore gzip's output, which lies in the module's own read-only data. */
#include <sys/kmem.h>
#include <sys/module.h>
#include <sys/systm.h>

#include <zlib.h>

MODULE(MODULE_CLASS_MISC, inflater, NULL);

#define ONLY_GZIP (16 + MAX_WBITS)

extern const unsigned char packed[], packed_end[];

int restore(void), packed_address(void);

static char text[1025];
static size_t state_size;

/* Given all its room at once, inflate asks for its state and for no window. */
static void *
allocate(void *opaque, unsigned count, unsigned size)
{
	(void)opaque;
	return kmem_alloc(state_size = (size_t)count * size, KM_SLEEP);
}

static void
release(void *opaque, void *state)
{
	(void)opaque;
	kmem_free(state, state_size);
}

int
restore(void)
{
	z_stream z = { .next_in = (void *)packed,
		.avail_in = (unsigned)(packed_end - packed),
		.next_out = (void *)text,
		.avail_out = sizeof(text) - 1,
		.zalloc = allocate,
		.zfree = release };
	int result = inflateInit2(&z, ONLY_GZIP);

	if (result == Z_OK)
		result = inflate(&z, Z_FINISH);
	inflateEnd(&z);
	printf("%s", text);
	return result == Z_STREAM_END ? (int)z.total_out : result;
}

int
packed_address(void)
{
	return (int)(uintptr_t)packed;
}

static int
inflater_modcmd(modcmd_t command, void *properties)
{
	(void)properties;
	return command <= MODULE_CMD_FINI ? 0 : ENOTTY;
}
