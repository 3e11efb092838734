#include "analysis/series/machine_speed.h"

#include "stats/summary.h"

#include <math.h>

double swing_of(const Numbers *values)
{
    return quantile(values, 0.9) / quantile(values, 0.1);
}

bool follows_machine(const Machine *machine, const Series *series)
{
    Series reference = {.values = machine->reference, .pairs = machine->rounds};
    g_auto(Numbers) loops = {0};
    g_auto(Numbers) runs = {0};
    series_align(&reference, series, &loops, &runs);
    double sign = series->better == BETTER_HIGHER ? -1 : 1;
    return runs.count >= 10 && swing_of(&runs) > 1.1 && swing_of(&loops) > 1.1 &&
           sign * rank_correlation(&loops, &runs) > fmax(0.4, 2.5 / sqrt((double)runs.count));
}

bool machine_varied_as_much(const Machine *machine, double factor)
{
    return machine->reference.count >= 5 && log(swing_of(&machine->reference)) > 0.7 * log(factor);
}
