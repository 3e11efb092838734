#include "rules/show/counters.h"

#include <math.h>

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
    evidence_row(table, "counter", case_side(c, contrast, FAST).text,
                 case_side(c, contrast, SLOW).text, "change", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++) {
        double fast = record_typical(c->record, contrast->fast, shown[i]),
               slow = record_typical(c->record, contrast->slow, shown[i]);
        if (isfinite(slow / fast))
            evidence_row(table, shown[i], spell_count(fast).text, spell_count(slow).text,
                         spell_change(slow / fast).text, NULL);
    }
}
