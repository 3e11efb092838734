/* Descriptive statistics. None reorders its input; each gives NaN for too few values. */
#pragma once

#include "base/arrays.h"

Numbers sorted_copy(const Numbers *values);
/* Interpolated, as R's type 7. */
double quantile_of_sorted(const Numbers *sorted, double level);
double quantile(const Numbers *values, double level);
double median(const Numbers *values);
double sum(const Numbers *values);
double mean(const Numbers *values);
double standard_deviation(const Numbers *values);
/* The median absolute deviation, scaled to match a normal standard deviation. */
double robust_deviation(const Numbers *values);
/* Spearman's, over the values that both have. */
double rank_correlation(const Numbers *xs, const Numbers *ys);
/* Ranks from 1, ties sharing their mean. */
Numbers ranks_of(const Numbers *values);

/* The medians of at most that many consecutive blocks of nearly equal length. */
Numbers block_medians(const Numbers *values, size_t most);

typedef struct {
    double intercept, slope, slope_error;
} Line;

/* By least squares. */
Line line_through(const Numbers *xs, const Numbers *ys);

/* How many values fall in each bin, as a share of the fullest. Those outside go in the end bins. */
Numbers histogram(const Numbers *values, double from, double to, size_t bins);
