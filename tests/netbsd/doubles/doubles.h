/* How a test steers and inspects the doubles. Misusing one fails the test. */
#ifndef DOUBLES_H
#define DOUBLES_H

#include "kernel.h"

/* system.c */
extern char console[];
extern int cross_calls, cache_flushes;
extern size_t kmem_bytes;
/* Blocks, mappings, arenas, open files and symbol tables not yet given back. */
extern int outstanding;
/* If n is positive, the nth step that is allowed to fail does so. */
extern int failing_step;
bool step_fails(void);

/* uvm.c: kernel_map lies far from the kernel's text, and the others near. */
extern struct vm_map *module_map, *reserved_map;
extern bool kmem_arena_is_full;
bool is_near(vaddr_t);
bool is_borrowed(vaddr_t);
/* Whether pmap_map_chunk() was given this page by itself, and what all got. */
bool has_small_page(vaddr_t);
extern vsize_t bytes_mapped;

/* vfs.c: a lookup with NOCHROOT starts in this directory. */
#define REAL_ROOT "real"

/* ksyms.c: the kernel has these, and kernel_text and _end. */
int kernel_twice(int);
/* The symbol of a registered module, or NULL. */
const Elf_Sym *module_symbol(const char *module, const char *name);

#endif
