/* Experiments on made-up programs, whose response to a knob the test states. */
#pragma once

#include "model/observations/sweep.h"
#include "model/observations/trial.h"
#include "support/observations.h"

typedef struct {
    const char *knob;
    double turned[2]; /* each subject's cost with the knob turned, over its usual cost */
    double (*by_value)(int subject, int value); /* in place of that, for a knob with many values */
    double noise;                               /* of a cost's logarithm, beyond a trace */
    bool is_idle;                               /* page faults and disk reads stay as they were */
    int most_rounds;                            /* of asking and answering; 0 for all */
} KnobResponse;

/* Adds every Trial and Sweep with that knob that the rules ask for, until they ask for no new
 * one. Requests for more pairs are left standing. */
void give_experiments(Record *record, KnobResponse response);
