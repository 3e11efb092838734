/* How far one set of independent values lies from another, when they are not paired. */
#pragma once

#include "stats/sequential.h"

enum { MOST_UNITS = 25 };

typedef struct {
    Numbers values; /* at most MOST_UNITS; none where there is only a summary */
    double mean, standard_error, freedom; /* the error is NaN if it is not known */
} Batch;

/* Takes over the values. `least_deviation` is what rounding alone would give them. */
Batch batch_of(Numbers values, double least_deviation);
void batch_clear(Batch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_clear)

/* By the exact rank test (Mann-Whitney), and past the least p that ranks can give, by Welch's. */
double shift_p(const Batch *base, const Batch *subject);
/* The shifts that this test does not reject. */
Interval shift_interval(const Batch *base, const Batch *subject, double alpha);

/* The level at which each of these tests must be held for that false-discovery rate, by
 * Benjamini and Hochberg's rule. */
double level_for_discoveries(const Numbers *p_values, double rate);
