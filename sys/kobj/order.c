/* Order files and shuffling, as one unit. A port may leave it out. */
#define KLD_STAGE static

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "order/globs.c"
#include "order/lines.c"
#include "order/names.c"
#include "order/shuffle.c"
/* NOLINTEND(bugprone-suspicious-include) */
