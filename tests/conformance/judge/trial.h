/* One object's trial. Each step ends the process if it reaches a verdict. */
#ifndef JUDGE_TRIAL_H
#define JUDGE_TRIAL_H

#include <stdnoreturn.h>

#include "object.h"

#define GOT_SYMBOL "_GLOBAL_OFFSET_TABLE_"

/* Scratch files, in the current directory. */
#define OBJECT_FILE    "object.o"
#define PRELINKED_FILE "prelinked.o"
#define KERNEL_FILE    "kernel.map"
#define OUTPUT_FILE    "stdout"
#define ERROR_FILE     "stderr"

struct settings {
	unsigned long base; /* or 0 */
	bool pc24, armv4, a53, be8, far, interwork, lld;
	bool prelink;
	const char *kernel; /* nm's text, or NULL to make addresses up */
};

/* What a byte of the image belongs to. */
enum owner { PADDING, IN_SECTION, IN_STUB };

struct symbol {
	uint64_t address; /* odd for a Thumb function */
	bool function;
	bool imported, absent;
	bool called, called_from_thumb;
};

struct trial {
	const char *path;
	struct settings settings;
	struct object object;
	const struct model *model;
	struct relocation *relocations;
	size_t relocation_count;
	struct symbol *symbols;

	/* What the loader made. */
	uint64_t base, *section_addresses;
	unsigned char *image, *owners;
	size_t size;
	uint64_t linker_got; /* where the linker must have its GOT, or 0 */

	/* The bits of the image that were checked by following them. */
	unsigned char *followed;
	bool used_got, used_stub, used_erratum;
};

/* The steps, in order. */
void choose_imports(struct trial *);
void run_loader(struct trial *);
void place_symbols(struct trial *);
void follow_got(struct trial *);
void follow_stubs(struct trial *);
void follow_erratum(struct trial *);
void compare_with_linker(struct trial *);

/* Prelink OBJECT_FILE. NULL, or the complaint. */
char *prelink_object(void);
/* Rewrite the prelinked module's map in the original's terms. */
char *original_map(const struct trial *, char *map);

noreturn void verdict(const struct trial *, const char *class);
noreturn void mismatch(const struct trial *, const char *, ...)
    __attribute__((format(printf, 2, 3)));

/* Run a command, into OUTPUT_FILE and ERROR_FILE. NULL, or its complaint. */
char *run(const char *const *argv);

/* An address, cut to the object's width. */
uint64_t wrap(const struct trial *, uint64_t);
/* An offset in a section, once the linker has deleted any bytes. */
uint64_t linked_offset(const struct trial *, unsigned section, uint64_t);
uint64_t place_of(const struct trial *, const struct relocation *);
/* The offset in the image of bytes that must lie in it. */
size_t offset_of(const struct trial *, uint64_t address, size_t size);
/* The same, for bytes that are followed and so not compared. */
size_t vouch(const struct trial *, uint64_t address, size_t size);
bool names_got(const struct trial *, const struct relocation *);
bool is_thumb_branch(const struct trial *, const struct relocation *);
bool is_branch(const struct trial *, const struct relocation *);

#endif
