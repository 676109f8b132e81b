/* A jump that leaves a wrong address in $t9. */

	.option	pic0
	.globl	jump_to_pic
	.type	jump_to_pic, @function
jump_to_pic:
	move	$25, $0
	j	from_got

	.section .note.GNU-stack, ""
