/* The rules on knobs with many values, of which a process usually gets one by chance. */
#pragma once

#include "rules/knobs/trials.h"

/* The smallest effect of placement that `layout` looks for. */
double layout_matters(const Case *c);

/* If the best and worst values differ by what matters, returns a confirmed finding with no
 * headline. Otherwise it reports what it can. `change` is as in "moving the stack". */
Finding *check_sensitivity(Case *c, Arm arm, double matters, const char *change,
                           const Sweep **sweep);

/* The size of the effect that a sweep of this subject should look for, or 0 for no sweep: always in
 * `layout`, and in `explain` when its runs draw their speed by lot. */
double worth_sweeping(const Case *c, int subject, bool loosely);

/* In `layout`, a flat sweep is worth seeing too. */
void show_placement(Case *c, Finding *finding, const Sweep *sweep, int limit, const char *what);
