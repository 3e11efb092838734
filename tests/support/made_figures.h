/* Figures that a made-up program prints, and what lies behind them. */
#pragma once

#include "model/observations/operations.h"
#include "model/observations/region.h"
#include "support/observations.h"

/* Every timed run prints about that value. The first figure given is the judged one. */
Series *give_figure(Record *record, int subject, const char *metric, const char *unit, double value)
    NEVER_NULL;
/* The figure comes from a pair of timers of its own in main, with the processor busy between. */
Span *give_span(Record *record, int subject, const char *metric, double start, double seconds)
    NEVER_NULL;
/* What ran between them: the program's own instructions, and operations on doubles. */
Operations *give_operations(Record *record, int subject, const char *metric, double instructions,
                            double flops) NEVER_NULL;

/* Adds one run's 12 iterations of "op" to a list, 10 ms apart: six at each level. */
void give_iterations(GPtrArray *list, int run, double before, double after);
/* One command, in three of whose runs the iterations go so. */
Record *record_of_phases(double before, double after) NEVER_NULL;
