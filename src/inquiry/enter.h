/* Enters timed runs in the Record. */
#pragma once

#include "inquiry/lab.h"
#include "inquiry/plan.h"

/* False if the run failed, in which case it is counted and its values are not kept. */
bool enter_run(Record *record, const Plan *plan, int subject, int round, const Run *run);

/* Turns the subject's values from before that round into warm-up. */
void retire_rounds(Record *record, int subject, int round);

/* Puts first the series to judge. Fails if the user named one that the runs do not give. */
bool choose_judged(Record *record, const Plan *plan, GError **error);

/* Marks the subjects that cannot be ranked. */
void mark_failures(Record *record);

/* False if the timed runs all printed one thing, and this run another. */
bool output_is_usual(const Record *record, int subject, const Run *run);
