/* How the judged metric grows over the sizes of a `scale` record. */
#pragma once

#include "model/request.h"
#include "stats/sequential.h"

typedef struct {
    const char *metric;
    Indexes subjects; /* by size */
    int passed_over;  /* subjects whose size is no number, or repeats another */
    Numbers sizes, costs;
    double start_up; /* taken off every time before fitting */
    GPtrArray
        *knees; /* for each step between sizes, the cache that the data outgrew there, or "" */

    Interval exponent; /* over the steps without a knee, if there are any */
    double steepest;   /* the exponent if as much of the time as could be is a fixed cost */
} Growth;

/* NaN unless the text is a number above 0, of which ratios to others can be taken. */
double size_parse(const char *text);

/* False if fewer than two different sizes have a result. */
bool growth_of(const Asker *asker, Growth *growth);
void growth_clear(Growth *growth);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Growth, growth_clear)

/* Between a size and the next. */
double step_exponent(const Growth *growth, size_t step);
