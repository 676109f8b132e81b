/*
 * A workload: demangle D and Rust names into records, send each through a
 * compressed stream and back, and keep the longest.
 */
#include <stdlib.h>
#include <string.h>

#include "demangle.h"
#include "dwarf2.h"
#include "dyn-string.h"
#include "fibheap.h"
#include "libiberty.h"
#include "sha1.h"
#include "zlib.h"

#include "workload.h"

#define KEPT	    32
#define RECORD_SIZE 8192
#define GZIP	    (MAX_WBITS + 16)

struct journal {
	z_stream sender, receiver;
	struct sha1_ctx digest;
	fibheap_t longest;
};

static uInt
pump(int (*step)(z_streamp, int), z_stream *stream, void *from, uInt size,
    void *to)
{
	stream->next_in = from;
	stream->avail_in = size;
	stream->next_out = to;
	stream->avail_out = RECORD_SIZE;
	if (step(stream, Z_SYNC_FLUSH) != Z_OK || stream->avail_in != 0)
		abort();
	return RECORD_SIZE - stream->avail_out;
}

static void
add_record(struct journal *journal, char *name)
{
	static char packed[RECORD_SIZE], received[RECORD_SIZE];
	dyn_string_t record = dyn_string_new(8);
	uInt size;

	dyn_string_append_cstr(record, name != NULL ? name : "?");
	dyn_string_prepend_cstr(record, get_DW_TAG_name(DW_TAG_subprogram));
	dyn_string_append_char(record, '\n');
	free(name);

	size = pump(deflate, &journal->sender, record->s, (uInt)record->length,
	    packed);
	size = pump(inflate, &journal->receiver, packed, size, received);
	sha1_process_bytes(received, size, &journal->digest);

	fibheap_insert(journal->longest, size, dyn_string_release(record));
	if (journal->longest->nodes > KEPT)
		free(fibheap_extract_min(journal->longest));
}

int
journal_symbols(int half)
{
	struct journal journal = { .longest = fibheap_new() };
	const char *const *rust = rust_names;
	int sum[5];

	if (deflateInit2(&journal.sender, Z_BEST_SPEED, Z_DEFLATED, GZIP, 8,
		Z_DEFAULT_STRATEGY) != Z_OK ||
	    inflateInit2(&journal.receiver, GZIP) != Z_OK)
		abort();
	sha1_init_ctx(&journal.digest);

	for (int i = 0; d_names[i] != NULL; i++) {
		if (*++rust == NULL)
			rust = rust_names;
		if (i % 2 != half)
			continue;
		add_record(&journal, dlang_demangle(d_names[i], 0));
		add_record(&journal, rust_demangle(*rust, 0));
	}

	sha1_finish_ctx(&journal.digest, sum);
	while (!fibheap_empty(journal.longest))
		free(fibheap_extract_min(journal.longest));
	fibheap_delete(journal.longest);
	deflateEnd(&journal.sender);
	inflateEnd(&journal.receiver);
	return sum[0];
}
