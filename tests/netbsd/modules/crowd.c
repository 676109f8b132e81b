/* A module with a thousand exports and one import. */
#include "modinfo.h"

__asm__(".pushsection .data\n"
	".altmacro\n"
	".macro export number\n"
	".globl crowd_\\number\n"
	"crowd_\\number: .byte 0\n"
	".endm\n"
	".set .Lcount, 0\n"
	".rept 1000\n"
	"export %.Lcount\n"
	".set .Lcount, .Lcount + 1\n"
	".endr\n"
	".noaltmacro\n"
	".popsection");

MODULE(crowd, kernel_twice);
