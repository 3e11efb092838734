#include "analysis/counters.h"

#include "analysis/compare.h"
#include "model/rows.h"

#include <math.h>

static double extra(const Record *record, const Contrast *contrast, const char *metric)
{
    return record_typical(record, contrast->slow, metric) -
           record_typical(record, contrast->fast, metric);
}

bool counter_gap_of(const Record *record, const Contrast *contrast, CounterGap *gap)
{
    double cycles = typical_ratio(record, contrast->fast, contrast->slow, "cycles");
    double instructions = typical_ratio(record, contrast->fast, contrast->slow, "instructions");
    bool has_cycles = isfinite(cycles);
    cycles =
        has_cycles ? cycles : typical_ratio(record, contrast->fast, contrast->slow, "task-clock");
    double far_misses =
        fmax(extra(record, contrast, "cache-misses"), extra(record, contrast, "LLC-load-misses"));
    double cache_cost =
        fmax(PENALTY_LAST_CACHE * far_misses,
             PENALTY_FIRST_CACHE * extra(record, contrast, "L1-dcache-load-misses"));
    *gap = (CounterGap){instructions,
                        cycles,
                        has_cycles ? "cycles" : "time",
                        (instructions - 1) / (cycles - 1),
                        PENALTY_BRANCH * extra(record, contrast, "branch-misses") /
                            extra(record, contrast, "cycles"),
                        cache_cost / extra(record, contrast, "cycles")};
    return contrast->fast != contrast->slow && isfinite(gap->work_share) &&
           log(cycles) > 0.5 * log(contrast->factor);
}
