// The source of the .hex files. They are never made again: each later release
// must go on loading them as they are.
	.text
start:	bl	function
.ifdef ARM
	movw	r0, #:lower16:variable + 0x1345
.else
	adrp	x0, variable + 0x1345
	add	x0, x0, #:lo12:variable + 0x1345
	ret
.endif
	.data
	.dc.a	variable + 8, variable - 4, start + 4
