/* The rules on knobs with many values, of which a process usually gets one by chance. */
#pragma once

#include "rules/trials.h"

/* How much a sweep's effect is set against, as logarithms. */
typedef struct {
    double matters, in_question;
} Stakes;

/* For asking how much placement can do at all. */
Stakes stakes_of_any_placement(const Case *c);
/* Those, if that is the aim. Otherwise they are how far the subject's runs differ by the luck of
 * the draw, and 0 if they do not. */
Stakes stakes_of_sweep(const Case *c, int subject, bool loosely);

/* If the best and worst values differ by what matters, returns a finding with no headline.
 * Otherwise it reports what it can. `change` is as in "moving the stack". */
Finding *check_sensitivity(Case *c, Arm arm, Stakes stakes, const char *change,
                           const Sweep **sweep);

/* Where placement itself is the aim, a flat sweep is worth seeing too. */
void show_placement(Case *c, Finding *finding, const Sweep *sweep, int limit, const char *what);
