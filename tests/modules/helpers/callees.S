/* A function in each instruction set. Run in the other, neither adds up. */
#include "arm.inc"

function arm, arm_callee
	add	r0, r0, #1
	bx	lr

function thumb, thumb_callee
	adds	r0, #2
	bx	lr
