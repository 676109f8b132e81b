/* The CPU's handler: the handler.h of the directory that -I names. */
#ifndef KOBJ_TARGET_H
#define KOBJ_TARGET_H

#include <handler.h>

/* A second reading of the contract supplies what the handler left out. */
#define KLD_HANDLER_IS_READ
#include "howto.h"

/* Which choices the rows make, so that code for the others folds away. */
#define MAIN RARE
#define REFUSED(...)
enum {
#define RARE(number, name, operand, ...) | 1 << KLD_OPERAND_##operand
	KLD_OPERANDS_IN_USE = 0
#include <types.h>
#undef RARE
	,
#define RARE(number, name, operand, origin, ...) | 1 << KLD_ORIGIN_##origin
	KLD_ORIGINS_IN_USE = 0
#include <types.h>
#undef RARE
	,
#define RARE(number, name, operand, origin, field, range, ...) \
	| 1 << KLD_RANGE_##range
	KLD_RANGES_IN_USE = 0
#include <types.h>
#undef RARE
};

/* The widest field of any row is as large as this. */
union kld_widest_field {
#define RARE(number, name, operand, origin, field, ...) \
	char row_##number[KLD_FIELD_SIZE((int)(field)) + !(field)];
#include <types.h>
#undef RARE
};
#undef REFUSED
#undef MAIN

#define CPU_HAS_OPERAND(name) (KLD_OPERANDS_IN_USE >> KLD_OPERAND_##name & 1)
#define CPU_HAS_ORIGIN(name)  (KLD_ORIGINS_IN_USE >> KLD_ORIGIN_##name & 1)
#define CPU_HAS_RANGE(name)   (KLD_RANGES_IN_USE >> KLD_RANGE_##name & 1)

#endif
