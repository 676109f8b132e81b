/* What the loader asks of the compiler. */
#ifndef KOBJ_SUPPORT_COMPILER_H
#define KOBJ_SUPPORT_COMPILER_H

#include <kobj/types.h>

/*
 * A function that one stage offers to the next. kobj.c makes it static, and
 * each file still compiles alone, which shows what it depends on.
 */
#ifndef KLD_STAGE
#define KLD_STAGE
#endif

/* One of those that runs for every table or section, and is worth inlining. */
#ifndef KLD_QUICK_STAGE
#define KLD_QUICK_STAGE KLD_STAGE
#endif

/* A stage with a large frame, which the other stages need not lie beneath. */
#define KLD_OWN_FRAME __attribute__((noinline))

#define KLD_ALWAYS_INLINE static inline __attribute__((always_inline))

/*
 * Whether code may be repeated for speed anywhere, and not only in hot loops.
 */
#if KLD_CONFIG_FAST && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define KLD_FOLDS_ALL 1
#else
#define KLD_FOLDS_ALL 0
#endif

/* A function that constant arguments are meant to specialise. */
#if KLD_FOLDS_ALL
#define KLD_INLINE KLD_ALWAYS_INLINE
#else
#define KLD_INLINE static inline
#endif

/*
 * A function with an inner loop has the registers to itself, and makes no calls
 * even where size counts. A function that is apart is never inlined, since it
 * would take registers from such a loop. The last two are the static forms.
 */
#if KLD_CONFIG_FAST
#define KLD_LOOP  __attribute__((noinline, flatten))
#define KLD_APART __attribute__((noinline))
#else
#define KLD_LOOP
#define KLD_APART
#endif
#define KLD_HOT	     static KLD_LOOP
#define KLD_NOINLINE static KLD_APART

/*
 * The loop that follows has a short body and runs for every symbol, or it has
 * so few turns that each can be folded.
 */
#if KLD_FOLDS_ALL
#define KLD_UNROLL	  _Pragma("GCC unroll 4")
#define KLD_UNROLL_WHOLLY _Pragma("GCC unroll 32")
#else
#define KLD_UNROLL
#define KLD_UNROLL_WHOLLY
#endif

#define KLD_COLD	      __attribute__((cold, noinline))
#define KLD_UNUSED	      __attribute__((unused))
#define KLD_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define KLD_COUNT_OF(array)   (sizeof(array) / sizeof((array)[0]))

#endif
