#include "analysis/compare.h"

#include "analysis/series/course.h"
#include "analysis/series/speeds.h"
#include "base/units.h"
#include "formats/reading.h"
#include "stats/shift.h"
#include "stats/summary.h"

#include <math.h>

enum { FEW_VALUES = 5 };

typedef struct {
    Comparison *comparison;
    Better better;
    Batch base, subject;
} Test;

static void test_clear(void *test)
{
    batch_clear(&((Test *)test)->base);
    batch_clear(&((Test *)test)->subject);
}

/* Logarithms in the base unit. Long series become the medians of blocks, which depend on each other
 * less than single values do. */
static Batch batch_for(const Subject *subject, const Series *series)
{
    double scale = log(unit_parse(series->unit).scale), typical = series_typical(series);
    if (series->values.count == 0) {
        const char *repeats = facts_get(subject->facts, FACT_REPEATS);
        return (Batch){{0},
                       log(typical) + scale,
                       series->standard_error / typical,
                       repeats ? fmax(1, g_ascii_strtod(repeats, NULL) - 1) : 2};
    }
    g_auto(Numbers) values = independent_values(series);
    g_auto(Numbers) units = block_medians(&values, MOST_UNITS);
    Numbers logs = badness_of(&units, BETTER_LOWER);
    for (size_t i = 0; i < logs.count; i++)
        logs.at[i] += scale;
    bool is_count =
        unit_parse(series->unit).dimension == DIMENSION_OTHER && series->resolution == 1;
    return batch_of(logs, is_count ? 0 : fmax(0, series->resolution / typical / sqrt(12)));
}

static void add_test(GArray *tests, Report *report, int base_id, int id, const Series *series)
{
    const Subject *base = record_subject(report->record, base_id),
                  *subject = record_subject(report->record, id);
    bool judged = series == subject_judged(subject);
    const Series *before = series_find(base->series, series->metric);
    before = !before && judged ? subject_judged(base) : before;
    if (!before || isnan(series_scale_from(before, series->unit)) ||
        !(series_typical(before) > 0 && series_typical(series) > 0))
        return;
    Test test = {report_add_comparison(report, base_id, id, series->metric), series->better,
                 batch_for(base, before), batch_for(subject, series)};
    test.comparison->judged = judged;
    g_array_append_val(tests, test);
}

/* Three values say little of their own noise, but ten alternatives with three each say much. */
static void pool_noise(GArray *tests)
{
    double squares = 0, freedom = 0;
    for (guint i = 0; i < tests->len; i++) {
        const Test *test = &g_array_index(tests, Test, i);
        size_t count = test->subject.values.count, base_count = test->base.values.count;
        if (count < 2 || count >= FEW_VALUES || base_count < 2 ||
            test->comparison->base != g_array_index(tests, Test, 0).comparison->base)
            return;
        squares += pow(test->subject.standard_error, 2) * (double)count * test->subject.freedom;
        freedom += test->subject.freedom;
    }
    for (guint i = 0; tests->len >= 3 && i < 2 * tests->len; i++) {
        Test *test = &g_array_index(tests, Test, i / 2);
        Batch *batch = i % 2 ? &test->base : &test->subject;
        batch->standard_error =
            fmax(batch->standard_error, sqrt(squares / freedom / (double)batch->values.count));
        batch->freedom = freedom / 2;
    }
}

static void decide(GArray *tests, double margin)
{
    g_auto(Numbers) p_values = {0};
    for (guint i = 0; i < tests->len; i++)
        numbers_add(&p_values, shift_p(&g_array_index(tests, Test, i).base,
                                       &g_array_index(tests, Test, i).subject));
    double alpha = level_for_discoveries(&p_values, FALSE_ALARM_RATE);
    for (guint i = 0; i < tests->len; i++) {
        const Test *test = &g_array_index(tests, Test, i);
        Interval interval = shift_interval(&test->base, &test->subject, alpha);
        comparison_set(test->comparison, interval, test->better, margin);
    }
}

static void compare_family(Report *report, const Indexes *bases, bool judged)
{
    const Record *record = report->record;
    g_autoptr(GArray) tests = g_array_new(false, false, sizeof(Test));
    g_array_set_clear_func(tests, test_clear);
    for (int id = 0; id < record_subject_count(record); id++) {
        int base = bases->at[id];
        if (base == NO_SUBJECT || *record_subject(record, id)->failure ||
            *record_subject(record, base)->failure)
            continue;
        FOR_EACH (const Series, series, record_subject(record, id)->series)
            if ((series_index == 0) == judged &&
                (judged || series->origin != ORIGIN_LAUNCHER || is_context_metric(series->metric)))
                add_test(tests, report, base, id, series);
    }
    if (judged)
        pool_noise(tests);
    decide(tests, record->margin);
}

void compare_unpaired(Report *report, const Indexes *bases)
{
    compare_family(report, bases, true);
    compare_family(report, bases, false);
}
