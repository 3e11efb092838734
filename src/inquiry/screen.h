#pragma once

#include "inquiry/lab.h"
#include "model/observations/sweep.h"

/* Screens as many of the knob's values as `seconds` allow with single runs, then measures the best
 * against the worst in pairs. */
Sweep *run_sweep(Lab *lab, const Record *record, const Design *design, double seconds,
                 double at_most, GError **error);
/* Adds a batch of those pairs. */
bool extend_sweep(Lab *lab, const Record *record, const Design *design, double seconds,
                  Sweep *sweep, GError **error);
/* About how long the coarsest sweep takes, or the next batch of one that is `known`. */
double sweep_seconds(const Record *record, const Design *design, const Sweep *known);
