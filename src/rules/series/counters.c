#include "rules/series/counters.h"

#include "model/rows.h"
#include "rules/compare.h"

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
                        log(instructions) / log(cycles),
                        PENALTY_BRANCH * extra(record, contrast, "branch-misses") /
                            extra(record, contrast, "cycles"),
                        cache_cost / extra(record, contrast, "cycles")};
    return isfinite(gap->work_share) && log(cycles) > 0.5 * log(contrast->factor);
}

void show_counters(const Case *c, Finding *finding, const Contrast *contrast)
{
    static const char *const shown[] = {"cycles",
                                        "instructions",
                                        "stalled-cycles-frontend",
                                        "stalled-cycles-backend",
                                        "branch-misses",
                                        "L1-dcache-load-misses",
                                        "cache-misses",
                                        "LLC-load-misses"};
    Evidence *table = evidence_add(finding->evidence, EVIDENCE_TABLE, "%s", "");
    evidence_row(table, "counter", "faster", "slower", "change", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++) {
        double fast = record_typical(c->record, contrast->fast, shown[i]),
               slow = record_typical(c->record, contrast->slow, shown[i]);
        if (isfinite(slow / fast))
            evidence_row(table, shown[i], spell_count(fast).text, spell_count(slow).text,
                         spell_change(slow / fast).text, NULL);
    }
}
