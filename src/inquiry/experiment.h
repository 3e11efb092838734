/* The one experiment behind "confirmed": turn a knob, measure in pairs, see what is left. */
#pragma once

#include "inquiry/lab.h"
#include "model/observations/trial.h"

/* Runs pairs until the effect is clearly there or clearly not, or `seconds` have passed. */
Trial *run_trial(Lab *lab, const Record *record, const Design *design, double seconds,
                 GError **error);

/* The run's value of that series' metric, with a rate turned upside down; NaN if it has none. */
double cost_of_run(const Lab *lab, const Run *run, const Series *usual);

/* One run's metric as a cost, once the run has shown that it did the usual work. `faults` may be
 * NULL. */
bool measure_arm(Lab *lab, const Record *record, const Arm *arm, const char *metric, double *cost,
                 double *faults, GError **error);

/* About how long the fewest useful pairs take. */
double trial_seconds(const Record *record, const Design *design);

/* Seeded by the record, so that --seed repeats the order. */
GRand *experiment_random(const Record *record);
