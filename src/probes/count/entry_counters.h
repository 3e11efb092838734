/* x86-64 code that counts the calls of functions. A jump replaces each function's first
 * instructions, and leads to an increment, those instructions, and a jump back. */
#pragma once

#include "probes/knobs/relocation.h"

/* The start of a move: room for the counters, and no edits. */
MovedCode entry_counters_new(void);

/* Has the function count in that slot, in a move that is made for `address`. Gives the number of
 * its instructions; or 0, and adds nothing, if its first bytes cannot be replaced safely. */
unsigned entry_counters_add(MovedCode *moved, uint64_t address, Image *image, const Symbol *symbol,
                            unsigned slot);
