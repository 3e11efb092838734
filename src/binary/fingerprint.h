/* Tells whether a function's machine code is the same in two builds, wherever it was put. */
#pragma once

#include "binary/image.h"

/* Of a function and its clones (const Symbol *); 0 if it cannot be decoded. */
uint64_t fingerprint_of(Image *image, const GPtrArray *parts);

/* Of the instructions that came from one inlined function's own lines, whatever their order and
 * registers; 0 if there are none. */
uint64_t fingerprint_of_inlined(Image *image, const GPtrArray *host_parts, const char *name);

/* Whether it keeps its variables in memory, as compilers do without optimisation. */
bool looks_unoptimised(const Image *image, const Symbol *symbol);
