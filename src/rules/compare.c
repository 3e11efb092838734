#include "rules/compare.h"

#include "base/units.h"

#include <math.h>

void compare_subjects(Report *report)
{
    if (report->record->paired)
        compare_paired(report);
    else
        compare_unpaired(report);
}

Interval level_of(const Series *series)
{
    return sequential_median(&series->values, FALSE_ALARM_RATE);
}

static bool measures_speed(const Record *record, const Comparison *comparison)
{
    const Series *series = record_series(record, comparison->subject, comparison->metric);
    Dimension dimension = series ? unit_parse(series->unit).dimension : DIMENSION_OTHER;
    return dimension == DIMENSION_TIME || dimension == DIMENSION_RATE ||
           g_str_equal(comparison->metric, "cycles") ||
           g_str_equal(comparison->metric, "instructions");
}

bool contrast_with_base(const Report *report, int subject, Contrast *contrast)
{
    const Comparison *largest = NULL;
    FOR_EACH (const Comparison, comparison, report->comparisons)
        if (comparison->subject == subject && comparison->judged &&
            verdict_differs(comparison->verdict) && measures_speed(report->record, comparison) &&
            (!largest || fabs(log(comparison->ratio)) > fabs(log(largest->ratio))))
            largest = comparison;
    if (!largest)
        return false;
    bool worse = largest->verdict == VERDICT_WORSE;
    *contrast = (Contrast){largest, worse ? subject : largest->base,
                           worse ? largest->base : subject, exp(fabs(log(largest->ratio)))};
    return true;
}
