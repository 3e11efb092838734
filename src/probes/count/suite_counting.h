/* Counts every subject under valgrind, for the `count` command. */
#pragma once

#include "probes/run/workbench.h"

typedef struct {
    int builds;         /* the subjects come test by test, this many in each */
    long loops[2];      /* for {loops}; both 0 if the commands have none */
    GPtrArray *empties; /* a Program for each subject, to subtract; or none */
    int jobs;           /* how many runs may go on at once */
} CountingPlan;

/* Adds Counts and a Tally for each subject; the first build's tallies have floors. */
bool count_suite(Workbench *bench, Record *record, const CountingPlan *plan, GError **error);
