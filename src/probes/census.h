/* Counts every subject under valgrind, several at a time, for the `count` command. */
#pragma once

#include "probes/workbench.h"

typedef struct {
    int builds;         /* the subjects come test by test, this many in each */
    long loops[2];      /* for {loops}; both 0 if the commands have none */
    GPtrArray *empties; /* a Program for each subject, to subtract; or none */
    int jobs;
} Census;

/* Adds Counts and a Tally for each subject; the first build's tallies have floors. */
bool census_take(Workbench *bench, Record *record, const Census *census, GError **error);
