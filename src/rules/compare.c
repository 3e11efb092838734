#include "rules/compare.h"

#include "base/units.h"
#include "stats/summary.h"

#include <math.h>

void compare_subjects(Report *report)
{
    if (report->record->job == JOB_PEAK || compare_counts(report))
        return;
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
    const Comparison *largest = report_largest_change(report, subject);
    if (!largest || !measures_speed(report->record, largest))
        return false;
    bool worse = largest->verdict == VERDICT_WORSE;
    *contrast = (Contrast){largest, worse ? subject : largest->base,
                           worse ? largest->base : subject, exp(fabs(log(largest->ratio)))};
    return true;
}

bool report_has_contrast(const Report *report)
{
    Contrast contrast;
    for (int id = 0; id < record_subject_count(report->record); id++)
        if (contrast_with_base(report, id, &contrast))
            return true;
    return false;
}

double typical_ratio(const Record *record, int base, int subject, const char *metric)
{
    double paired =
        record->paired ? exp(paired_log_ratio(record, base, subject, metric).estimate) : NAN;
    return isnan(paired)
               ? record_typical(record, subject, metric) / record_typical(record, base, metric)
               : paired;
}

Numbers paired_differences(const Record *record, int base, int subject, const char *metric)
{
    const Series *before = record_series(record, base, metric),
                 *after = record_series(record, subject, metric);
    g_auto(Numbers) base_values = {0};
    Numbers differences = {0};
    if (before && after && record->paired)
        series_align(before, after, &base_values, &differences);
    else if (before && after)
        numbers_add(&differences, series_typical(after) - series_typical(before));
    for (size_t i = 0; i < MIN(base_values.count, differences.count); i++)
        differences.at[i] -= base_values.at[i];
    return differences;
}

double kernel_share(const Record *record, int subject)
{
    /* The kernel splits a run's time by ticks, so only the sum over many short runs means much. */
    const Series *system = record_series(record, subject, "system"),
                 *cpu = record_series(record, subject, "cpu");
    return system && cpu && sum(&cpu->values) > 0 ? sum(&system->values) / sum(&cpu->values) : 0;
}
