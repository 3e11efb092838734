#include "rules/compare.h"

void compare_unpaired(Report *report)
{
    const Record *record = report->record;
    for (int id = 1; id < record_subject_count(record); id++) {
        const Series *series = subject_judged(record_subject(record, id));
        const Series *base = series ? record_series(record, 0, series->metric) : NULL;
        if (!base)
            continue;
        Comparison *comparison = report_add_comparison(report, 0, id, series->metric);
        comparison->judged = true;
        comparison->ratio = series_typical(series) / series_typical(base);
    }
}
