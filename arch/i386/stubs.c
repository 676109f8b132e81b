/* The i386 needs no stub, but the tools and NetBSD include this for any CPU. */
#include <handler.h>
