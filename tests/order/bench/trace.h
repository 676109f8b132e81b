/* A trace is a file of these: each a stretch of code that ran straight on. */
#ifndef TRACE_H
#define TRACE_H

#include <stdint.h>

struct stretch {
	uint32_t start, end;
};

#endif
