#ifndef WORKLOAD_H
#define WORKLOAD_H

/* Mangled names from libiberty's tests. Each list ends with NULL. */
extern const char *const cxx_names[], *const d_names[], *const rust_names[];

/*
 * Each workload takes the even names (half 0) or the odd ones (half 1), and
 * returns a checksum of all that it computed.
 */
int index_symbols(int half);
int journal_symbols(int half);
int group_symbols(int half);

#endif
