/*
 * What a prelinked module has beyond ELF. docs/prelink.md describes the
 * format. Its numbers are little-endian for every CPU.
 */
#ifndef KOBJ_INPUT_PRELINKED_H
#define KOBJ_INPUT_PRELINKED_H

#include <kobj/port.h>

#define KLD_PRELINK_VERSION 1U

/* The section that holds a header, attributes, the tables and then padding. */
#define SHT_KOBJ_PRELINK    0x6b6f626aU
#define KLD_PRELINK_PADDING 8U

/* A part's flags: it belongs to .init; it is an array that runs backwards. */
#define SHF_KOBJ_INIT	  0x00400000U
#define SHF_KOBJ_REVERSED 0x00800000U

/*
 * Within its page, an address was planned as it lies from a multiple of this.
 */
#define KLD_PRELINK_PAGE 4096U

struct kld_prelink_header {
	unsigned char version[4];
	/* A tool that rewrites the file, and so spoils it, changes these. */
	unsigned char section_count[4], symbol_count[4];
	/*
	 * The tables name only so many symbols. Their names, and those of the
	 * sections, take so much at the start of the string table.
	 */
	unsigned char bound_count[4], bound_names_size[4];
	/* Bytes to leave for stubs and for the GOT. */
	unsigned char stub_room[4], got_room[4];
	unsigned char init_use[4]; /* an enum kld_init_use */
	/* Where each segment was planned to lie. Those for .init were empty. */
	unsigned char planned[KLD_SEGMENTS][4];
};

/* The build attributes follow the header, a byte for each tag. */
#define KLD_PRELINK_ATTRIBUTES 64U
#define KLD_PRELINK_FIRST_TABLE \
	(sizeof(struct kld_prelink_header) + KLD_PRELINK_ATTRIBUTES)

/* An entry has these numbers, each as wide as its table says. */
enum kld_column {
	KLD_COLUMN_STEP, /* from the previous entry's offset */
	KLD_COLUMN_TYPE, /* less the table's first_type */
	KLD_COLUMN_SYMBOL,
	KLD_COLUMN_SUBTRAHEND,
	KLD_COLUMN_ADDEND, /* signed */
	KLD_COLUMNS
};

/* A table's entries follow it. */
struct kld_prelink_table {
	unsigned char section[4], size[4], first_type[4];
	/*
	 * Whether the entries are applied already, for segments that lie as
	 * planned. If not, a data field holds a further addend.
	 */
	unsigned char applied;
	unsigned char widths[KLD_COLUMNS];
};

#endif
