/* Tells whether a function's machine code is the same in two builds, wherever it was put. */
#pragma once

#include "binary/image.h"

/* Of a function and its clones (const Symbol *); 0 if it cannot be decoded. */
uint64_t fingerprint_of(Image *image, const GPtrArray *parts);

/* By the name of each function inlined into the host, that of the instructions that came from its
 * own lines, whatever their order and registers. The values are numbers, for GPOINTER_TO_SIZE. */
GHashTable *fingerprints_of_inlined(Image *image, const GPtrArray *host_parts);

/* Whether it keeps its variables in memory, as compilers do without optimisation. */
bool looks_unoptimised(const Image *image, const Symbol *symbol);
