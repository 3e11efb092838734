/* Works out which pairs of a program's timer calls lie behind the figures that it printed. */
#pragma once

#include "model/series.h"

/* What one thread read from one clock, in order. All are in seconds. */
typedef struct {
    Numbers values;
    Numbers times; /* from the start of the run, like a figure's arrivals */
    double step;   /* where calls were thinned out, how far a missing one may lie from the next */
} Readings;

typedef struct {
    Indexes calls;   /* opening and closing each interval, as places in the readings */
    bool is_matched; /* their lengths give the figure, as opposed to a guess from the order */
    double multiple; /* how many times the figure they add up to, if it is a matched time; or NaN */
} Intervals;

/* An array of Intervals, one for each of the Series that the run printed. There are no calls where
 * nothing fits. */
GArray *intervals_behind(const Readings *readings, const GPtrArray *figures);
