#include "stats/sequential.h"

#include "stats/summary.h"

#include <math.h>

/* No one stake suits every effect size, so the capital is split evenly over several. */
enum { STAKES = 6 };
static const double sign_stakes[STAKES] = {0.1, 0.2, 0.4, 0.6, 0.8, 0.95};
/* Far-out pairs are rare, so only bold bets grow in time. */
static const double tail_stakes[STAKES] = {0.3, 0.5, 0.7, 0.8, 0.9, 0.95};

static const double TAIL_STARTS = 0.1, TAIL_FULL = 0.4, TAIL_MARGIN = 0.04;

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

Tail sequential_tail(const Numbers *log_ratios, double alpha)
{
    double centre = median(log_ratios);
    Gambler high = gambler_new(tail_stakes), low = high, not_high = high, not_low = high;
    bool high_excluded = false, low_excluded = false;
    for (size_t i = 0; i < log_ratios->count; i++) {
        double distance = log_ratios->at[i] - centre;
        double outcome = fabs(distance) < TAIL_STARTS ? 0 : CLAMP(distance / TAIL_FULL, -1, 1);
        if (bet(&high, outcome) >= 2 / alpha)
            return TAIL_HIGH;
        if (bet(&low, -outcome) >= 2 / alpha)
            return TAIL_LOW;
        /* Calling it even is no alarm, so it is held to the usual 5%, not to a share of alpha. */
        high_excluded |= bet(&not_high, (TAIL_MARGIN - outcome) / (1 + TAIL_MARGIN)) >= 20;
        low_excluded |= bet(&not_low, (TAIL_MARGIN + outcome) / (1 + TAIL_MARGIN)) >= 20;
    }
    return high_excluded && low_excluded ? TAIL_EVEN : TAIL_UNKNOWN;
}

double log_ratio(double subject, double base)
{
    const double far = 20;
    if (subject > 0 && base > 0)
        return log(subject / base);
    return far * order_of(subject, base);
}
