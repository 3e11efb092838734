/* What Google Benchmark's JSON and console output have in common. */
#pragma once

#include "formats/reading.h"

typedef struct {
    const char *name;   /* with the suffix of an aggregate, if it is one */
    bool is_repetition; /* known not to be an aggregate, whatever its name */
    double iterations;
    Sample real, cpu;
} GoogleRow;

/* Returns the subject if the row is a repetition, to which counters may then be added. */
Subject *google_add_row(Reading *reading, const GoogleRow *row);
/* Notes what the header says on every subject. */
void google_note_context(Reading *reading, const char *executable, double mhz,
                         bool library_is_debug);
