/*
 * A module as the loader lays it out with no kernel, for prelinking. All that
 * depends on no address outside the module has been applied to its bytes.
 */
#ifndef LIB_SURVEY_H
#define LIB_SURVEY_H

#include "../../sys/kobj/input/prelinked.h"
#include "../../sys/kobj/layout/chunk.h"
#include "lib/host_port.h"

struct survey_section {
	const char *name;
	unsigned char *bytes; /* NULL for bss */
	uint32_t index; /* in the file; COMMON's follows the file's own */
	uint32_t offset, size, align; /* in its segment */
	uint32_t flags;
	struct kld_chunk chunk;
};

/* How far a symbol's address is known before the module is loaded. */
enum survey_binding {
	SURVEY_OWN, /* it lies in a section */
	SURVEY_ABSOLUTE,
	SURVEY_OPEN /* the loader must bind it: it is undefined, or can yield */
};

struct survey_symbol {
	const char *name;
	struct kld_symbol symbol; /* a provided one has its section and value */
	enum survey_binding binding;
	bool is_mapping; /* the loader needs it to tell code from data */
};

/* For how long what has been done for a relocation holds. */
enum survey_state {
	SITE_KEPT, /* it has not been applied */
	SITE_AS_PLANNED, /* it holds while the segments lie as planned */
	SITE_RIGID /* it holds while its two ends keep their distance */
};

struct survey_site {
	uint64_t addend;
	uint32_t section, offset, symbol, subtrahend, type;
	enum survey_state state;
	bool needs_slot, may_need_stub;
};

struct survey {
	struct survey_section *sections; /* in the order of the layout */
	struct survey_symbol *symbols;
	struct survey_site *sites;
	size_t section_count, symbol_count, site_count;
	uint32_t index_count; /* every section's index is below it */

	/* The least distance that any branch which may need a stub goes. */
	uint64_t reach;
	/* It is filled in but for the counts, which are the new file's. */
	struct kld_prelink_header header;
	const unsigned char *attributes;

	struct host_port host;
	struct kld_load *load;
};

/*
 * A target's open_survey() fills this in. Its finish_survey() follows the last
 * change to the bytes, and close_survey() follows whatever has happened.
 */

#endif
