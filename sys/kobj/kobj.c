/*
 * The stages of a load, which depend on the target, as one unit. Only the
 * public names leave it, and the compiler can inline across the stages.
 */
#define KLD_STAGE	static __attribute__((unused))
#define KLD_QUICK_STAGE KLD_INLINE

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "formula/rows.c"

#include "input/abi.c"
#include "input/groups.c"
#include "input/hashes.c"
#include "input/headers.c"
#include "input/labels.c"
#include "input/module.c"
#include "input/source.c"
#include "input/symbols.c"
#include "input/tables.c"
#include "input/versions.c"

#include "layout/classify.c"
#include "layout/place.c"
#include "layout/sequence.c"
#include "layout/sets.c"

#include "image/code_order.c"
#include "image/contents.c"
#include "image/memory.c"

#include "symbol/bind.c"
#include "symbol/own.c"

#include "stub/lazy.c"
#include "stub/pool.c"
#include "stub/stubs.c"

#include "reloc/combine.c"
#include "reloc/explain.c"
#include "reloc/padding.c"
#include "reloc/pending.c"
#include "reloc/site.c"
#include "reloc/walk.c"

#include "load/labels.c"
#include "load/steps.c"

#include "flash/install.c"
#include "flash/peek.c"
#include "flash/slot.c"
#include "flash/stream.c"
#include "flash/symbols.c"
#include "flash/writer.c"
/* NOLINTEND(bugprone-suspicious-include) */
