/* The rows of one build in one test, which the key names. */
#pragma once

#include "model/record.h"
#include "model/rows.h"

#define AVERAGE_TEST "AVERAGE" /* bench.pl's own */

typedef struct {
    OBSERVATION_MEMBERS;
    int build; /* its place among those of one file or command line */
    char *build_name;
    Numbers counts;   /* one for each row; NaN where it is not known */
    bool is_relative; /* to the first build's, whose counts are then 1 */
    Numbers floors; /* how far moving layout alone moved each row; empty if that was not measured */
    bool floors_move_code;
} Tally;

extern const Schema tally_schema;

/* With no count known yet. */
Tally *tally_add(Record *record, int subject, const char *test, int build, const char *build_name)
    NEVER_NULL;
void tally_fill(Tally *tally, const Counts *counts);
/* Gives its subject a series for each row that is known, and judges the first. */
void tally_publish(Record *record, const Tally *tally);
