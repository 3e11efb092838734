#pragma once

#include "inquiry/lab.h"
#include "model/observations/sweep.h"

/* Screens as many of the knob's values as the time allows with single runs, then measures the best
 * against the worst in pairs. */
Sweep *run_sweep(Lab *lab, const Record *record, const Design *design, double seconds,
                 GError **error);

/* About how long the coarsest sweep takes. */
double sweep_seconds(const Record *record, const Design *design);
