/* The one experiment behind "confirmed": turn a knob, measure in pairs, see what is left. */
#pragma once

#include "inquiry/lab.h"
#include "model/observations/trial.h"

/* Adds a batch of pairs to the Trial of that design, which it starts if need be. The rules ask for
 * more while the result is open. The other figures that the runs print get Trials too, for free. */
bool run_trial(Lab *lab, Record *record, const Design *design, double seconds, GError **error);
/* The same for two lists of costs. */
bool add_pairs(Lab *lab, const Record *record, const Design *design, double seconds, Numbers *base,
               Numbers *other, GError **error);
/* About how long the next batch takes, after that many pairs. */
double batch_seconds(const Record *record, const Design *design, size_t pairs);

/* The run's value of that series' metric, with a rate turned upside down; NaN if it has none. */
double cost_of_run(const Lab *lab, const Run *run, const Series *usual);
/* One run's metric as a cost, once the run has shown that it did the usual work. */
bool measure_arm(Lab *lab, const Record *record, const Arm *arm, const char *metric, double *cost,
                 GError **error);
/* Seeded by the record, so that --seed repeats the order. */
GRand *experiment_random(const Record *record);
