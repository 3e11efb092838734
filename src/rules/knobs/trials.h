/* What the rules that rest on an experiment have in common. */
#pragma once

#include "model/arm.h"
#include "model/observations/sweep.h"
#include "model/observations/trial.h"
#include "rules/blame/cost_graph.h"
#include "rules/case.h"
#include "stats/effect.h"

/* These give NULL, and report the rule as not checked, until the experiment has been made. */
const Trial *need_trial(Case *c, Arm base, Arm other, double matters);
const Sweep *need_sweep(Case *c, Arm arm, double matters);
/* The same, with no report. */
const Sweep *ask_sweep(Case *c, Arm arm, double matters);

Interval trial_effect(const Trial *trial);
Interval sweep_effect(const Sweep *sweep);
/* Such as "1.71x (1.66x to 1.75x, 14 pairs)". */
Phrase effect_in_words(Interval effect, size_t pairs);

/* For an effect that was not found: ruled out or inconclusive, with its bound. `change` is what
 * was done, as in "moving it". */
void report_no_effect(Case *c, Interval effect, double matters, const char *change);

/* Runs both sides of a contrast with a knob turned alike. If enough of the gap goes, it returns a
 * confirmed finding with no headline; otherwise it reports what it can and returns NULL. `state`
 * is as in "at equal offsets". */
Finding *check_gap_goes(Case *c, const Contrast *contrast, const Arm arms[SIDES],
                        const char *state);

/* Runs one subject with and without a knob. If that makes it `matters` slower, or faster for a
 * negative `matters`, it returns a confirmed finding with no headline and gives the factor. */
Finding *check_knob_matters(Case *c, Arm arm, double matters, const char *change, double *factor);

/* A plot of cost by value, for values below `limit`. */
void show_sweep(GPtrArray *evidence, const Sweep *sweep, int limit, const char *caption);
