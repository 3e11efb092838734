/* Lasting changes of level in a series. docs/methods.md has the method and its error rates. */
#pragma once

#include "base/arrays.h"

enum { FEWEST_FOR_PHASES = 9 };

typedef struct {
    Indexes starts;    /* of each phase; the first is 0 */
    Numbers levels;    /* the median of each */
    double least_step; /* the smallest change that would have counted */
    double drift;      /* from end to end, where a slope fits better than steps; else 0 */
} Phases;

/* `logs` are logarithms, so that the unit does not matter. A drift has one phase. `least_step` may
 * raise the usual limit. */
Phases phases_of(const Numbers *logs, double least_step);
void phases_clear(Phases *phases);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Phases, phases_clear)
