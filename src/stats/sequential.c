#include "stats/sequential.h"

#include "stats/summary.h"

#include <math.h>

/* No one stake suits every effect size, so the capital is split evenly over several. */
enum { STAKES = 6 };
static const double sign_stakes[STAKES] = {0.1, 0.2, 0.4, 0.6, 0.8, 0.95};
/* Far-out pairs are rare, so only bold bets grow in time. */
static const double tail_stakes[STAKES] = {0.3, 0.5, 0.7, 0.8, 0.9, 0.95};

static const double TAIL_STARTS = 0.1, TAIL_FULL = 0.4, TAIL_MARGIN = 0.04;
/* Ordinary noise is left out of the bet: it only adds risk, and makes the centre matter. */
static const double TAIL_DEVIATIONS = 3, CENTRE_PART = 0.1;
enum { FEWEST_FOR_SCALE = 8 };

typedef struct {
    const double *stakes;
    double capital[STAKES];
} Gambler;

static Gambler gambler_new(const double *stakes)
{
    return (Gambler){stakes, {1, 1, 1, 1, 1, 1}};
}

/* Settles a bet whose outcome lies in [-1, 1], and returns the mean capital. */
static double bet(Gambler *gambler, double outcome)
{
    double total = 0;
    for (int i = 0; i < STAKES; i++) {
        gambler->capital[i] *= 1 + gambler->stakes[i] * outcome;
        total += gambler->capital[i];
    }
    return total / STAKES;
}

/* Whether betting that values lie on `side` (+1 or -1) of `level`, or at it, ever won. Ties count
 * as wins because the level stands for those just short of it. */
static bool rejects(const Numbers *values, double level, int side, double alpha)
{
    Gambler gambler = gambler_new(sign_stakes);
    for (size_t i = 0; i < values->count; i++)
        if (bet(&gambler, side * (values->at[i] - level) >= 0 ? 1 : -1) >= 1 / alpha)
            return true;
    return false;
}

/* Rejection is monotonic in the level, so the innermost rejected one is found by halving. */
static double bound(const Numbers *values, const Numbers *sorted, int side, double alpha)
{
    double innermost = side > 0 ? -INFINITY : INFINITY;
    size_t low = 0, high = sorted->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        double level = sorted->at[side > 0 ? middle : sorted->count - 1 - middle];
        if (rejects(values, level, side, alpha)) {
            innermost = level;
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return innermost;
}

Interval sequential_median(const Numbers *values, double alpha)
{
    g_auto(Numbers) sorted = sorted_copy(values);
    double centre = quantile_of_sorted(&sorted, 0.5);
    double low = bound(values, &sorted, +1, alpha / 2);
    double high = bound(values, &sorted, -1, alpha / 2);
    /* When the level itself moves, early bounds can pass the final median or each other. */
    return (Interval){centre, fmin(fmin(low, high), centre), fmax(fmax(low, high), centre)};
}

size_t sequential_fewest(double alpha)
{
    Gambler gambler = gambler_new(sign_stakes);
    size_t count = 1;
    while (bet(&gambler, 1) < 2 / alpha)
        count++;
    return count;
}

static double tail_outcome(double distance, double starts)
{
    return fabs(distance) < starts ? 0 : CLAMP(distance / TAIL_FULL, -1, 1);
}

/* Whether betting that far values lie on `side` of `centre` ever multiplied the stake by `goal`.
 * What counts as far is set by earlier values alone, so that each bet is placed before its draw. */
static bool wins_on_side(const Numbers *values, double centre, int side, double goal)
{
    Gambler gambler = gambler_new(tail_stakes);
    double starts = TAIL_STARTS;
    for (size_t i = 0, next_scale = FEWEST_FOR_SCALE; i < values->count; i++) {
        if (i == next_scale) {
            Numbers earlier = numbers_slice(values, 0, i);
            starts = fmax(TAIL_STARTS, TAIL_DEVIATIONS * robust_deviation(&earlier));
            next_scale *= 2;
        }
        if (bet(&gambler, tail_outcome(side * (values->at[i] - centre), starts)) >= goal)
            return true;
    }
    return false;
}

/* A bet is fair only about the true centre, and wins less the further the centre lies to its side.
 * So it must win about that end of the median's interval, which takes a part of alpha. */
static bool has_tail(const Numbers *values, double centre, int side, double alpha)
{
    double goal = 2 / (alpha * (1 - CENTRE_PART));
    if (!wins_on_side(values, centre, side, goal))
        return false;
    Interval level = sequential_median(values, alpha * CENTRE_PART);
    return wins_on_side(values, side > 0 ? level.high : level.low, side, goal);
}

/* Calling it even is no alarm, so the plain median and the usual 5% will do. */
static bool lacks_tail(const Numbers *values, double centre, int side)
{
    Gambler gambler = gambler_new(tail_stakes);
    for (size_t i = 0; i < values->count; i++) {
        double outcome = tail_outcome(side * (values->at[i] - centre), TAIL_STARTS);
        if (bet(&gambler, (TAIL_MARGIN - outcome) / (1 + TAIL_MARGIN)) >= 20)
            return true;
    }
    return false;
}

Tail sequential_tail(const Numbers *log_ratios, double alpha)
{
    double centre = median(log_ratios);
    if (has_tail(log_ratios, centre, +1, alpha))
        return TAIL_HIGH;
    if (has_tail(log_ratios, centre, -1, alpha))
        return TAIL_LOW;
    bool is_even = lacks_tail(log_ratios, centre, +1) && lacks_tail(log_ratios, centre, -1);
    return is_even ? TAIL_EVEN : TAIL_UNKNOWN;
}

double log_ratio(double subject, double base)
{
    const double far = 20;
    if (subject > 0 && base > 0)
        return log(subject / base);
    return far * order_of(subject, base);
}
