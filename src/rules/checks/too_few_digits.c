#include "base/units.h"
#include "formats/facts.h"
#include "rules/rule.h"
#include "rules/series/turns.h"

#include <math.h>

/* Starting a process takes about this long, and hyperfine subtracts a shell's less exactly. */
static const double START_UP = 0.001;

static void check(Case *c, int id)
{
    const Subject *subject = record_subject(c->record, id);
    const Series *series = subject_judged(subject);
    Unit unit = unit_parse(series->unit);
    double typical = series_typical(series);
    bool is_speed = unit.dimension == DIMENSION_TIME || unit.dimension == DIMENSION_RATE;
    Finding *finding = NULL;
    if (is_speed && typical < 10 * series->resolution && series->resolution > 0) {
        finding =
            case_report(c, OUTCOME_LIKELY, "%s gives %s, in steps of %s",
                        series_in_words(c, series).text, spell_quantity(typical, series->unit).text,
                        spell_quantity(series->resolution, series->unit).text);
        text_set(&finding->meaning,
                 "the figure is mostly rounding, and equal values do not mean that it is steady");
        text_set(&finding->advice, "time more work at once, or print it in a smaller unit");
    } else if (facts_get(subject->facts, FACT_PROCESSES) && unit.dimension == DIMENSION_TIME &&
               typical * unit.scale < 3 * START_UP) {
        finding = case_report(
            c, OUTCOME_LIKELY, "%s takes %s, about what starting any process does",
            series_in_words(c, series).text, spell_quantity(typical, series->unit).text);
        text_set(&finding->meaning, "the figure says more about the system than about the code");
        text_set(&finding->advice, "repeat the work inside the program");
    }
    if (finding && isfinite(series->resolution))
        finding_set_figure(finding, "resolution", series->resolution * unit.scale);
}

const Rule rule_too_few_digits = {
    .name = "too-short", .rank = RANK_SYMPTOM, .jobs = SERIES_JOBS, .on_subject = check};
