/*
 * All that does not depend on the target, as one unit. A program that holds
 * the loaders of several targets has one copy of this.
 */

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "support/arena.c"
#include "support/report.c"
#include "support/sort.c"
#include "support/table.c"

#include "image/unmap.c"
#include "input/foreign.c"
#include "symbol/export_table.c"
#include "symbol/scope.c"

#include "object/construct.c"
#include "object/exports.c"
#include "object/lifetime.c"
#include "object/locate.c"
#include "object/protect.c"
#include "object/query.c"

#include "flash/attach.c"
#include "flash/installed.c"
#include "flash/record.c"
/* NOLINTEND(bugprone-suspicious-include) */
