/* A workload: intern names, group those that begin alike, and rank them. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "dyn-string.h"
#include "fibheap.h"
#include "hashtab.h"
#include "libiberty.h"
#include "md5.h"
#include "objalloc.h"
#include "partition.h"
#include "splay-tree.h"
#include "zlib.h"

#include "workload.h"

#define MOST_NAMES 4096
#define STEM	   6

struct groups {
	struct objalloc *strings;
	htab_t unique;
	splay_tree first_of_stem;
	partition classes;
	fibheap_t by_checksum;
};

static int
compare_versions(splay_tree_key a, splay_tree_key b)
{
	return strverscmp((char *)a, (char *)b);
}

static void
add_name(struct groups *groups, const char *mangled, int number)
{
	char *path = concat("symbols/", mangled, (char *)NULL);
	size_t size = strlen(path) + 1;
	void **slot = htab_find_slot(groups->unique, path, INSERT);
	char *stem = xstrndup(lbasename(path), STEM);
	splay_tree_node first = splay_tree_lookup(groups->first_of_stem,
	    (splay_tree_key)stem);

	if (*slot == NULL)
		*slot = memcpy(objalloc_alloc(groups->strings, size), path,
		    size);
	if (first != NULL) {
		partition_union(groups->classes, (int)first->value, number);
		free(stem);
	} else {
		splay_tree_insert(groups->first_of_stem, (splay_tree_key)stem,
		    (splay_tree_value)number);
	}
	fibheap_insert(groups->by_checksum,
	    (fibheapkey_t)crc32(0, *slot, (uInt)size), *slot);
	free(path);
}

static void
free_stem(splay_tree_key stem)
{
	free((void *)stem);
}

int
group_symbols(int half)
{
	struct groups groups = { objalloc_create(),
		htab_create(16, htab_hash_string, htab_eq_string, NULL),
		splay_tree_new(compare_versions, free_stem, NULL),
		partition_new(MOST_NAMES), fibheap_new() };
	dyn_string_t ranking = dyn_string_new(8);
	int sum[4];

	for (int i = 0; i < MOST_NAMES && cxx_names[i] != NULL; i++) {
		if (i % 2 == half)
			add_name(&groups, cxx_names[i], i);
	}
	while (!fibheap_empty(groups.by_checksum))
		dyn_string_append_cstr(ranking,
		    fibheap_extract_min(groups.by_checksum));
	md5_buffer(ranking->s, (size_t)ranking->length, sum);

	dyn_string_delete(ranking);
	fibheap_delete(groups.by_checksum);
	partition_delete(groups.classes);
	splay_tree_delete(groups.first_of_stem);
	htab_delete(groups.unique);
	objalloc_free(groups.strings);
	return sum[0];
}
