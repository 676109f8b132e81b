/* The compiler's helpers for a switch, whose calls C cannot express. */
#include "assembly.h"

	.syntax	unified
	.text

/*
 * GCC's switch in Thumb-1. A table follows the call, r0 is the index, and
 * only ip may change. Small entries count halfwords from the table's start.
 */
	.thumb
	.macro	switch load, shift
	mov	ip, r1
	mov	r1, lr
	subs	r1, r1, #1
	.rept	\shift
	adds	r1, r1, r0
	.endr
	\load	r1, [r1, r0]
	lsls	r1, r1, #1
	add	lr, r1
	mov	r1, ip
	bx	lr
	.endm

FUNCTION(__gnu_thumb1_case_uqi)
	switch	ldrb, 0
FUNCTION(__gnu_thumb1_case_sqi)
	switch	ldrsb, 0
FUNCTION(__gnu_thumb1_case_uhi)
	switch	ldrh, 1
FUNCTION(__gnu_thumb1_case_shi)
	switch	ldrsh, 1

/* Entries of a word count bytes, and their table is aligned. */
FUNCTION(__gnu_thumb1_case_si)
	push	{r0, r1}
	mov	r1, lr
	adds	r1, r1, #2
	lsrs	r1, r1, #2
	lsls	r1, r1, #2
	lsls	r0, r0, #2
	ldr	r0, [r1, r0]
	adds	r0, r0, r1
	mov	lr, r0
	pop	{r0, r1}
	mov	pc, lr
