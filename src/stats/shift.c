#include "stats/shift.h"

#include "stats/student.h"
#include "stats/summary.h"

#include <math.h>

Batch batch_of(Numbers values, double least_deviation)
{
    double count = (double)values.count;
    double deviation = count > 1 ? fmax(standard_deviation(&values), least_deviation) : NAN;
    return (Batch){values, mean(&values), deviation / sqrt(count), count - 1};
}

void batch_clear(Batch *batch)
{
    numbers_clear(&batch->values);
}

static double welch_error(const Batch *base, const Batch *subject, double *freedom)
{
    double a = pow(base->standard_error, 2), b = pow(subject->standard_error, 2);
    *freedom = a + b > 0 ? pow(a + b, 2) / (a * a / base->freedom + b * b / subject->freedom) : 1;
    return sqrt(a + b);
}

/* For each u, the chance of u or fewer pairs out of order. The counts are the coefficients of the
 * Gaussian binomial, built up one factor at a time. */
static Numbers rank_distribution(size_t m, size_t n)
{
    Numbers ways = {0};
    for (size_t u = 0; u <= m * n; u++)
        numbers_add(&ways, u == 0);
    for (size_t i = 1; i <= m; i++) {
        for (size_t u = m * n; u >= n + i; u--)
            ways.at[u] -= ways.at[u - n - i];
        for (size_t u = i; u <= m * n; u++)
            ways.at[u] += ways.at[u - i];
    }
    double total = sum(&ways), below = 0;
    for (size_t u = 0; u <= m * n; u++) {
        below += ways.at[u];
        ways.at[u] = below / total;
    }
    return ways;
}

static Numbers sorted_differences(const Batch *base, const Batch *subject)
{
    g_auto(Numbers) differences = {0};
    for (size_t b = 0; b < base->values.count; b++)
        for (size_t s = 0; s < subject->values.count; s++)
            numbers_add(&differences, subject->values.at[s] - base->values.at[b]);
    return sorted_copy(&differences);
}

double shift_p(const Batch *base, const Batch *subject)
{
    double freedom = 0, error = welch_error(base, subject, &freedom),
           gap = subject->mean - base->mean;
    if (isnan(error) || gap == 0)
        return 1;
    double welch = error > 0 ? student_p(gap / error, freedom) : 0;
    g_auto(Numbers) differences = sorted_differences(base, subject);
    if (differences.count == 0)
        return welch;
    /* Ties count against the difference, as they do in the interval. */
    size_t not_above = 0, not_below = 0;
    for (size_t i = 0; i < differences.count; i++) {
        not_above += differences.at[i] <= 0;
        not_below += differences.at[i] >= 0;
    }
    g_auto(Numbers) chances = rank_distribution(base->values.count, subject->values.count);
    size_t u = MIN(not_above, not_below);
    return fmin(2 * chances.at[u], u == 0 ? welch : 1);
}

Interval shift_interval(const Batch *base, const Batch *subject, double alpha)
{
    double freedom = 0, error = welch_error(base, subject, &freedom),
           gap = subject->mean - base->mean;
    g_auto(Numbers) differences = sorted_differences(base, subject);
    double centre = differences.count > 0 ? quantile_of_sorted(&differences, 0.5) : gap;
    if (isnan(error))
        return (Interval){centre, -INFINITY, INFINITY};
    g_auto(Numbers) chances = rank_distribution(base->values.count, subject->values.count);
    size_t left_out = 0;
    while (left_out < differences.count / 2 && 2 * chances.at[left_out] <= alpha)
        left_out++;
    if (left_out > 0)
        return (Interval){centre, differences.at[left_out - 1],
                          differences.at[differences.count - left_out]};
    double reach = student_t(alpha, freedom) * error;
    Interval interval = {centre, gap - reach, gap + reach};
    if (differences.count > 0) {
        interval.low = fmin(interval.low, differences.at[0]);
        interval.high = fmax(interval.high, differences.at[differences.count - 1]);
    }
    return interval;
}

double level_for_discoveries(const Numbers *p_values, double rate)
{
    g_auto(Numbers) sorted = sorted_copy(p_values);
    double step = rate / (double)MAX(1, sorted.count), level = step;
    for (size_t i = 0; i < sorted.count; i++)
        if (sorted.at[i] <= step * (double)(i + 1))
            level = step * (double)(i + 1);
    return level;
}
