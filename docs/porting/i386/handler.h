/* i386, without PIC. A 32-bit displacement reaches every address. */
#ifndef I386_HANDLER_H
#define I386_HANDLER_H

#define KLD_WORD_BITS	32
#define CPU_NAME	"i386"
#define CPU_MACHINE	3
#define CPU_TYPE_PREFIX "R_386_"

#include "../../../sys/kobj/howto.h"

#endif
