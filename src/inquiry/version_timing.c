#include "inquiry/version_timing.h"

#include "base/random.h"
#include "stats/effect.h"

#include <math.h>

enum { MOST_ROUNDS = 1500, PATIENCE = 4 };

/* `costs` holds a round after another, each in the order of the versions. */
typedef bool IsDone(const Numbers *costs, double gap, double matters, bool is_late);

bool is_real(Interval effect, double matters)
{
    return effect_is_present(effect, matters) ||
           effect_is_present(effect_reversed(effect), matters);
}

static Interval effect_between(const Numbers *costs, size_t width, size_t from)
{
    g_auto(Numbers) before = {0};
    g_auto(Numbers) after = {0};
    for (size_t i = 0; i + width <= costs->count; i += width) {
        numbers_add(&before, costs->at[i + from]);
        numbers_add(&after, costs->at[i + from + 1]);
    }
    return effect_of(&before, &after);
}

static bool run_round(const VersionTimer *timer, const int *versions, size_t width, Numbers *costs,
                      GError **error)
{
    g_auto(Indexes) order = {0};
    size_t first = costs->count;
    for (size_t i = 0; i < width; i++) {
        indexes_add(&order, (int)i);
        numbers_add(costs, NAN);
    }
    random_shuffle(timer->random, &order);
    for (size_t i = 0; i < width; i++)
        if (!timer->history->measure(timer->history, versions[order.at[i]],
                                     &costs->at[first + (size_t)order.at[i]], error))
            return false;
    return true;
}

static bool run_rounds(const VersionTimer *timer, const int *versions, size_t width, double gap,
                       IsDone *is_done, Numbers *costs, GError **error)
{
    History *history = timer->history;
    double began = history->now(history);
    for (size_t rounds = 1, next_look = effect_fewest_pairs(); rounds <= MOST_ROUNDS; rounds++) {
        if (!run_round(timer, versions, width, costs, error))
            return false;
        double spent = history->now(history) - began;
        if (rounds < next_look)
            continue;
        next_look += 1 + rounds / 8;
        if (spent > PATIENCE * timer->seconds ||
            is_done(costs, gap, timer->matters, spent > timer->seconds))
            break;
    }
    return true;
}

static bool pair_is_done(const Numbers *costs, double gap G_GNUC_UNUSED, double matters,
                         bool is_late)
{
    Interval effect = effect_between(costs, 2, 0);
    if (is_real(effect, matters))
        return is_late || effect.high - effect.low < 0.5 * fabs(effect.estimate);
    return effect_is_absent(effect, matters) || (is_late && fabs(effect.estimate) < 2 * matters);
}

bool time_pair(const VersionTimer *timer, int from, int to, PairTiming *result, GError **error)
{
    g_auto(Numbers) costs = {0};
    if (!run_rounds(timer, (const int[]){from, to}, 2, 0, pair_is_done, &costs, error))
        return false;
    *result = (PairTiming){effect_between(&costs, 2, 0), (int)(costs.count / 2)};
    return true;
}

static bool split_is_done(const Numbers *costs, double gap, double matters, bool is_late)
{
    Interval lower = effect_between(costs, 3, 0), upper = effect_between(costs, 3, 1);
    if (is_real(lower, matters) && is_real(upper, matters))
        return true;
    /* Which end it is nearer to is the sign of middle / from against to / middle. */
    g_auto(Numbers) ends = {0};
    g_auto(Numbers) middles = {0};
    for (size_t i = 0; i < costs->count; i += 3) {
        numbers_add(&ends, sqrt(costs->at[i] * costs->at[i + 2]));
        numbers_add(&middles, costs->at[i + 1]);
    }
    Interval side = effect_of(&ends, &middles),
             smaller = fabs(lower.estimate) < fabs(upper.estimate) ? lower : upper;
    return (side.low > 0 || side.high < 0) &&
           (is_late || effect_is_absent(smaller, 0.3 * fabs(gap)));
}

bool split_gap(const VersionTimer *timer, int from, int middle, int to, double gap, Split *split,
               GError **error)
{
    g_auto(Numbers) costs = {0};
    if (!run_rounds(timer, (const int[]){from, middle, to}, 3, gap, split_is_done, &costs, error))
        return false;
    *split = (Split){effect_between(&costs, 3, 0), effect_between(&costs, 3, 1)};
    return true;
}
