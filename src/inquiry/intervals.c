#include "inquiry/intervals.h"

#include "base/units.h"
#include "stats/summary.h"

#include <math.h>

enum { FEW_CALLS = 64 };

static bool is_plain_time(const Series *series)
{
    Unit unit = unit_parse(series->unit);
    return unit.dimension == DIMENSION_TIME && !unit.per_operation;
}

/* A program may round or cut its figure, and may hold it in a float. */
static bool agrees(double seconds, const Series *time, size_t index)
{
    double scale = unit_parse(time->unit).scale, printed = time->values.at[index] * scale;
    return fabs(seconds - printed) <= fmax(time->resolution * scale, 0) + 1e-5 * printed + 3e-7;
}

static void add(Intervals *intervals, size_t from, size_t to)
{
    indexes_add(&intervals->calls, (int)from);
    indexes_add(&intervals->calls, (int)to);
}

/* The nearest calls come first: a coarse figure fits many pairs. */
static bool match_one(const Numbers *readings, const Series *time, size_t index,
                      Intervals *intervals)
{
    const Indexes *calls = &intervals->calls;
    size_t first = calls->count > 0 ? (size_t)calls->at[calls->count - 1] : 0;
    for (size_t gap = 1; gap < (readings->count <= FEW_CALLS ? readings->count : 2); gap++) {
        for (int parity = 0; parity < 2; parity++) {
            for (size_t from = first + (first + (size_t)parity) % 2; from + gap < readings->count;
                 from += 2) {
                if (agrees(readings->at[from + gap] - readings->at[from], time, index)) {
                    add(intervals, from, from + gap);
                    return true;
                }
            }
        }
    }
    return false;
}

/* A total, mean, best or median over every `stride`th pair, as a loop of several kernels gives. */
static bool match_summary(const Numbers *readings, const Series *time, size_t first, size_t stride,
                          Intervals *intervals)
{
    g_auto(Numbers) lengths = {0};
    for (size_t from = first; from + 1 < readings->count; from += stride)
        numbers_add(&lengths, readings->at[from + 1] - readings->at[from]);
    if (lengths.count < 2 || !(agrees(sum(&lengths), time, 0) || agrees(mean(&lengths), time, 0) ||
                               agrees(median(&lengths), time, 0)))
        return false;
    bool is_total = agrees(sum(&lengths), time, 0);
    for (size_t from = first; from + 1 < readings->count; from += stride)
        if (is_total || intervals->calls.count == 0)
            add(intervals, from, from + 1);
    return true;
}

static bool match_time(const Numbers *readings, const Series *time, Intervals *intervals)
{
    size_t matched = 0;
    while (matched < time->values.count && match_one(readings, time, matched, intervals))
        matched++;
    if (matched == time->values.count)
        return true;
    indexes_clear(&intervals->calls);
    for (size_t stride = 2; time->values.count == 1 && stride <= 12; stride += 2)
        for (size_t first = 0; first < 2 * stride; first++)
            if (match_summary(readings, time, first, stride, intervals))
                return true;
    return false;
}

static const Series *time_beside(const GPtrArray *figures, const Series *figure)
{
    const Series *only = NULL;
    int count = 0;
    FOR_EACH (const Series, other, figures) {
        if (!is_plain_time(other) || other->values.count != figure->values.count)
            continue;
        if (other == figure ||
            (!is_plain_time(figure) && other->lines.at[0] == figure->lines.at[0]))
            return other;
        only = other;
        count++;
    }
    return count == 1 && figures->len == 2 ? only : NULL;
}

/* With no time printed, figures and pairs of calls can only be counted off against each other. */
static void guess(const Numbers *readings, const GPtrArray *figures, const Series *figure,
                  Intervals *intervals)
{
    size_t each = figure->values.count + figure->warmup.count, pairs = each * figures->len,
           place = 0;
    while (figures->pdata[place] != figure)
        place++;
    bool is_paired = readings->count == 2 * pairs, is_chained = readings->count == pairs + 1;
    for (size_t i = figure->warmup.count;
         (is_paired || is_chained) && (each == 1 || figures->len == 1) && i < each; i++)
        add(intervals, (place + i) * (is_paired ? 2 : 1), (place + i) * (is_paired ? 2 : 1) + 1);
    if (intervals->calls.count == 0 && readings->count == 2)
        add(intervals, 0, 1);
}

Intervals intervals_behind(const Numbers *readings, const GPtrArray *figures, const Series *figure)
{
    Intervals intervals = {0};
    const Series *time = time_beside(figures, figure);
    intervals.is_matched = time && match_time(readings, time, &intervals);
    if (!time)
        guess(readings, figures, figure, &intervals);
    intervals.is_matched |= intervals.calls.count > 0 && readings->count == 2;
    return intervals;
}

void intervals_clear(Intervals *intervals)
{
    indexes_clear(&intervals->calls);
}
