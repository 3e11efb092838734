#include "analysis/scope.h"
#include "base/units.h"
#include "model/facts.h"
#include "rules/rule.h"
#include "rules/series/shapes.h"

#include <math.h>

/* Seconds for one operation, or NaN if the series does not say. */
static double operation_time(const Subject *subject, const Series *series)
{
    Unit unit = unit_parse(series->unit);
    double typical = series_typical(series) * unit.scale;
    bool is_harness = facts_get(subject->facts, FACT_SUITE) || series->origin == ORIGIN_HARNESS;
    if (unit.dimension == DIMENSION_RATE)
        return g_str_equal(unit.thing, "ops") ? 1 / typical : NAN;
    /* A zero may be the rounding of something much longer. */
    return unit.dimension == DIMENSION_TIME && (is_harness || unit.per_operation) &&
                   !(series->resolution * unit.scale > 1e-10 && typical == 0)
               ? typical
               : NAN;
}

static void check(Case *c, Measure measure)
{
    const Subject *subject = record_subject(c->record, measure.subject);
    const char *mhz = facts_get(subject->facts, FACT_MHZ);
    /* The stated clock is often the idle or the base one, so it is held to what real ones reach. */
    double cycle = 1e-6 / (mhz ? CLAMP(g_ascii_strtod(mhz, NULL), 2800, 5000) : 3000);
    const Series *series = measure_series(c->record, measure);
    double time = operation_time(subject, series);
    if (time > 1.15 * cycle && case_aims_at(c, AIM_RESULTS))
        case_exclude(c, 0, "every operation takes more than a cycle");
    if (!(time <= 1.15 * cycle))
        return;
    Finding *finding =
        case_support(c, proof_of(BASIS_OBSERVATION, NAN),
                     "%s takes %s an operation, about one clock cycle or less",
                     series->origin == ORIGIN_HARNESS ? phrase_of(series->metric, 44).text
                                                      : series_in_words(c, series).text,
                     spell_seconds(time).text);
    finding_set_figure(finding, "cycles", time / cycle);
    text_set(&finding->meaning, "that is the time of an empty loop: the compiler has probably "
                                "removed the work, so quote no figure");
    text_set(&finding->advice, "use each result, and hide the inputs: DoNotOptimize, a "
                               "Blackhole, black_box, or b.Loop in Go");
}

const Rule rule_dead_code_per_operation = {
    .name = "dead-code",
    .rank = RANK_CAUSE,
    .aims = AIM_SERIES,
    .summary = "The work was optimised away",
    .help =
        "A compiler removes work whose result is never used, and works out beforehand what does "
        "not depend on the input. What is timed is then an empty loop, or nothing.\n"
        "From a harness's figures it is likely when an operation takes about one clock cycle or "
        "less. `explain` also looks between a program's own timer calls, and confirms it when "
        "hardly an instruction runs there; up to 2 microseconds, it is likely. `asm` looks in the "
        "machine code.\n"
        "Use every result, by printing it or through the harness's sink, and take the inputs "
        "from where the compiler cannot see them.",
    .on_audit = check,
};
