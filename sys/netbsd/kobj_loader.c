/*
 * The loader and this CPU's handler, as one unit. NetBSD compiles a kernel
 * into one directory, where names such as stubs.o are already taken.
 */
#define KLD_TYPES_HEADER <kobj_types.h>

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "../kobj/area.c"
#include "../kobj/arrange.c"
#include "../kobj/bind.c"
#include "../kobj/code_order.c"
#include "../kobj/construct.c"
#include "../kobj/explain.c"
#include "../kobj/export.c"
#include "../kobj/headers.c"
#include "../kobj/layout.c"
#include "../kobj/lazy.c"
#include "../kobj/load.c"
#include "../kobj/object.c"
#include "../kobj/print.c"
#include "../kobj/query.c"
#include "../kobj/relocate.c"
#include "../kobj/resolve.c"
#include "../kobj/scratch.c"
#include "../kobj/sort.c"
#include "../kobj/source.c"
#include "../kobj/stubs.c"
#include "../kobj/symbols.c"
#include "../kobj/table.c"

#include <stubs.c>
/* NOLINTEND(bugprone-suspicious-include) */
