/* The parts of kobj exports. A function that returns false has printed why. */
#ifndef EXPORTS_EXPORTS_H
#define EXPORTS_EXPORTS_H

#include "lib/cli.h"
#include "lib/elf.h"

#define TABLE_NAME "kld_kernel_exports"

/* Of two statements about one name, the earlier kind here is believed. */
enum export_kind { EXPORT_FUNCTION, EXPORT_DATA, EXPORT_UNTYPED };

struct export_name {
	char *name;
	enum export_kind kind;
	bool is_weak;
};

/* The names are copies. They are sorted, and none is there twice. */
struct export_list {
	struct export_name *names;
	size_t count, room;
};

/* The file is ELF or text. In any case free_exports() may follow. */
bool read_exports(struct export_list *, const struct file *);
void free_exports(struct export_list *);

void write_exports(const struct export_list *, FILE *);

#endif
