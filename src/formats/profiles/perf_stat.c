#include "formats/profiles/perf_stat.h"

#include "formats/pattern.h"

#include <math.h>

/* Hybrid processors count each kind of core apart, and scale each up to the whole run, so the
 * counts cannot be added. The kind that ran most stands for the event. */
static char *metric_of(const Counter *counter)
{
    g_auto(GStrv) hybrid = pattern_match("^cpu_(core|atom)/([^/:]+)", counter->event);
    if (hybrid) {
        bool leads =
            isnan(counter->counted) ? g_str_equal(hybrid[1], "core") : counter->counted > 0.5;
        leads |= g_str_equal(hybrid[1], "core") && counter->counted > 0.25;
        return leads ? g_strdup(hybrid[2]) : g_strdup_printf("%s (%s)", hybrid[2], hybrid[1]);
    }
    g_auto(GStrv) plain =
        pattern_match("^(?:cpu-(?=cycles))?(.*?)(?::[ukhHGpP]+)?$", counter->event);
    return g_strdup(plain ? plain[1] : counter->event);
}

void perf_add_counter(Reading *reading, Subject *subject, const Counter *counter)
{
    g_autofree char *metric = metric_of(counter);
    const Series *taken = series_find(subject->series, metric);
    if (taken && g_str_has_prefix(counter->event, "cpu_atom") && taken->lines.count > 0 &&
        abs(taken->lines.at[taken->lines.count - 1] - reading->line) == 1)
        text_append(&metric, " (atom)");
    Series *series = reading_series(subject, metric, counter->unit);
    if (isnan(counter->error))
        reading_add(reading, series,
                    (Sample){counter->count.value, counter->count.resolution, .fork = NO_FORK});
    else
        reading_state(subject, series, counter->count.value, counter->error * counter->count.value,
                      NAN);
    if (counter->counted < 0.99 && !g_str_has_suffix(metric, ")"))
        facts_set(subject->facts, FACT_PARTLY_COUNTED, "yes");
}

void perf_finish(Reading *reading)
{
    FOR_EACH (Subject, subject, reading->record->subjects) {
        facts_set(subject->facts, FACT_PROCESSES, "yes");
        if (!subject_judge(subject, "elapsed"))
            subject_judge(subject, "task-clock");
        if (facts_get(subject->facts, FACT_PARTLY_COUNTED))
            reading_warn(reading, "the counters took turns, so their counts are scaled estimates");
        /* perf 6.1 prints the last run's counts where its manual promises the mean. */
        FOR_EACH (const Series, series, subject->series)
            if (series->standard_error > 0.1 * series->stated &&
                g_str_equal(series->metric, "task-clock"))
                reading_warn(reading, "the repeated runs differ widely, and some versions of perf "
                                      "print only the last one's counts");
    }
}
