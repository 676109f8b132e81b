/* What the machines' assembly has in common. */
#ifndef KERNEL_ASSEMBLY_H
#define KERNEL_ASSEMBLY_H

/* clang-format off */
#define FUNCTION(name)	.global name; .type name, %function; name:
/* clang-format on */

#endif
