/* A workload: demangle C++ names, filter and index them, compress the list. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "demangle.h"
#include "hashtab.h"
#include "libiberty.h"
#include "md5.h"
#include "splay-tree.h"
#include "xregex.h"
#include "zlib.h"

#include "workload.h"

struct index {
	regex_t filter;
	htab_t unique;
	splay_tree sorted;
	struct md5_ctx digest;
	z_stream list;
};

static void
add_name(struct index *index, const char *mangled)
{
	char *name = cplus_demangle_v3(mangled, DMGL_PARAMS | DMGL_ANSI);
	unsigned char packed[4096];
	void **slot;

	if (name == NULL)
		return;
	slot = htab_find_slot(index->unique, name, INSERT);
	if (*slot != NULL) {
		free(name);
		return;
	}
	*slot = name;
	if (regexec(&index->filter, name, 0, NULL, 0) == 0)
		splay_tree_insert(index->sorted, (splay_tree_key)name, 0);
	md5_process_bytes(name, strlen(name), &index->digest);
	index->list.next_in = (Bytef *)name;
	index->list.avail_in = (uInt)strlen(name);
	do {
		index->list.next_out = packed;
		index->list.avail_out = sizeof(packed);
		deflate(&index->list, Z_SYNC_FLUSH);
	} while (index->list.avail_out == 0);
}

int
index_symbols(int half)
{
	struct index index = { 0 };
	int sum[4];

	if (regcomp(&index.filter, "^(void|int|std)|::operator",
		REG_EXTENDED | REG_NOSUB) != 0 ||
	    deflateInit(&index.list, Z_DEFAULT_COMPRESSION) != Z_OK)
		abort();
	index.unique = htab_create(16, htab_hash_string, htab_eq_string, free);
	index.sorted = splay_tree_new(splay_tree_compare_strings, NULL, NULL);
	md5_init_ctx(&index.digest);

	for (int i = 0; cxx_names[i] != NULL; i++) {
		if (i % 2 == half)
			add_name(&index, cxx_names[i]);
	}

	md5_finish_ctx(&index.digest, sum);
	splay_tree_delete(index.sorted);
	htab_delete(index.unique);
	deflateEnd(&index.list);
	regfree(&index.filter);
	return sum[0] ^ (int)index.list.total_out;
}
