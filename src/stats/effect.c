#include "stats/effect.h"

static const double ALPHA = 0.02;

Interval effect_of(const Numbers *base, const Numbers *other)
{
    g_auto(Numbers) ratios = {0};
    for (size_t i = 0; i < MIN(base->count, other->count); i++)
        numbers_add(&ratios, log_ratio(other->at[i], base->at[i]));
    return sequential_median(&ratios, ALPHA);
}

size_t effect_fewest_pairs(void)
{
    return sequential_fewest(ALPHA);
}

bool effect_is_present(Interval effect, double matters)
{
    return effect.low > matters / 4 && effect.estimate >= matters;
}

bool effect_is_absent(Interval effect, double matters)
{
    return effect.low > -matters && effect.high < matters;
}

Interval effect_reversed(Interval effect)
{
    return (Interval){-effect.estimate, -effect.high, -effect.low};
}
