/* The handler's stubs, which config(1) cannot name by CPU. */
#include <stubs.c> /* NOLINT(bugprone-suspicious-include) */
