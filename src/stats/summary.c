#include "stats/summary.h"

#include <math.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b)
{
    return order_of(*(const double *)a, *(const double *)b);
}

Numbers sorted_copy(const Numbers *values)
{
    Numbers sorted = numbers_copy(values);
    if (sorted.count > 1)
        qsort(sorted.at, sorted.count, sizeof(double), ascending);
    return sorted;
}

double quantile_of_sorted(const Numbers *sorted, double level)
{
    if (sorted->count == 0)
        return NAN;
    double position = level * (double)(sorted->count - 1);
    size_t below = (size_t)position;
    if (position == (double)below)
        return sorted->at[below];
    double weight = position - (double)below;
    return sorted->at[below] + weight * (sorted->at[below + 1] - sorted->at[below]);
}

/* Hoare's selection: leaves the value of that rank in its place, with none smaller after it. */
static void select_rank(double *at, long count, long rank)
{
    for (long from = 0, to = count - 1; from < to;) {
        /* An irregular choice, so that no order that real data have makes it slow. */
        double pivot = at[from + (long)(((unsigned long)(from + 7 * to) * 2654435761U >> 7) %
                                        (unsigned long)(to - from + 1))];
        long left = from, right = to;
        while (left <= right) {
            while (at[left] < pivot)
                left++;
            while (pivot < at[right])
                right--;
            if (left <= right) {
                double held = at[left];
                at[left++] = at[right];
                at[right--] = held;
            }
        }
        from = right < rank ? left : from;
        to = rank < left ? right : to;
    }
}

double quantile(const Numbers *values, double level)
{
    if (values->count == 0)
        return NAN;
    g_auto(Numbers) copy = numbers_copy(values);
    size_t rank = (size_t)(level * (double)(copy.count - 1));
    select_rank(copy.at, (long)copy.count, (long)rank);
    if (rank + 1 < copy.count)
        select_rank(copy.at + rank + 1, (long)(copy.count - rank - 1), 0);
    return quantile_of_sorted(&copy, level);
}

double median(const Numbers *values)
{
    return quantile(values, 0.5);
}

double sum(const Numbers *values)
{
    double total = 0;
    for (size_t i = 0; i < values->count; i++)
        total += values->at[i];
    return total;
}

double mean(const Numbers *values)
{
    return values->count > 0 ? sum(values) / (double)values->count : NAN;
}

double standard_deviation(const Numbers *values)
{
    if (values->count < 2)
        return NAN;
    double centre = mean(values), squares = 0;
    for (size_t i = 0; i < values->count; i++)
        squares += (values->at[i] - centre) * (values->at[i] - centre);
    return sqrt(squares / (double)(values->count - 1));
}

double robust_deviation(const Numbers *values)
{
    double centre = median(values);
    g_auto(Numbers) distances = numbers_copy(values);
    for (size_t i = 0; i < distances.count; i++)
        distances.at[i] = fabs(distances.at[i] - centre);
    return 1.4826 * median(&distances);
}

static size_t count_below(const Numbers *sorted, double value)
{
    size_t low = 0, high = sorted->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sorted->at[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Numbers ranks_of(const Numbers *values)
{
    g_auto(Numbers) sorted = sorted_copy(values);
    Numbers ranks = {0};
    for (size_t i = 0; i < values->count; i++) {
        size_t below = count_below(&sorted, values->at[i]);
        size_t up_to = count_below(&sorted, nextafter(values->at[i], INFINITY));
        numbers_add(&ranks, (double)(below + 1 + up_to) / 2);
    }
    return ranks;
}

double rank_correlation(const Numbers *xs, const Numbers *ys)
{
    size_t count = MIN(xs->count, ys->count);
    Numbers x_values = numbers_slice(xs, 0, count), y_values = numbers_slice(ys, 0, count);
    g_auto(Numbers) x = ranks_of(&x_values);
    g_auto(Numbers) y = ranks_of(&y_values);
    double centre = (double)(count + 1) / 2, products = 0;
    for (size_t i = 0; i < MIN(x.count, y.count); i++)
        products += (x.at[i] - centre) * (y.at[i] - centre);
    return products / ((double)count - 1) / standard_deviation(&x) / standard_deviation(&y);
}

Numbers block_medians(const Numbers *values, size_t most)
{
    Numbers medians = {0};
    size_t count = values->count, blocks = MIN(count, most);
    for (size_t i = 0; i < blocks; i++) {
        Numbers block = numbers_slice(values, i * count / blocks, (i + 1) * count / blocks);
        numbers_add(&medians, median(&block));
    }
    return medians;
}

Line line_through(const Numbers *xs, const Numbers *ys)
{
    double x_mean = mean(xs), y_mean = mean(ys), xx = 0, xy = 0, yy = 0;
    for (size_t i = 0; i < MIN(xs->count, ys->count); i++) {
        xx += pow(xs->at[i] - x_mean, 2);
        xy += (xs->at[i] - x_mean) * (ys->at[i] - y_mean);
        yy += pow(ys->at[i] - y_mean, 2);
    }
    double slope = xy / xx, unexplained = fmax(0, yy - slope * xy);
    return (Line){y_mean - slope * x_mean, slope, sqrt(unexplained / ((double)xs->count - 2) / xx)};
}

Numbers histogram(const Numbers *values, double from, double to, size_t bins)
{
    Numbers heights = {0};
    while (heights.count < bins)
        numbers_add(&heights, 0);
    double tallest = 1;
    for (size_t i = 0; bins > 0 && i < values->count; i++) {
        double place = (values->at[i] - from) / (to - from) * (double)bins;
        tallest = fmax(
            tallest, ++heights.at[isfinite(place) ? (size_t)CLAMP(place, 0, (double)bins - 1) : 0]);
    }
    for (size_t bin = 0; bin < bins; bin++)
        heights.at[bin] /= tallest;
    return heights;
}
