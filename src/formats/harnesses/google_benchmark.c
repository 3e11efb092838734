#include "formats/harnesses/google_benchmark.h"

#include "formats/pattern.h"

#include <math.h>
#include <string.h>

Subject *google_add_row(Reading *reading, const GoogleRow *row)
{
    g_auto(GStrv) aggregate =
        row->is_repetition ? NULL
                           : pattern_match("^(.+)_(mean|median|stddev|cv|BigO|RMS)$", row->name);
    bool is_centre = aggregate && *aggregate[2] == 'm';
    if (aggregate && !is_centre && !g_hash_table_contains(reading->subjects, aggregate[1]))
        return NULL;
    const char *name = aggregate ? aggregate[1] : row->name;
    Subject *subject = reading_subject(reading, name, name);
    Series *real = reading_series(subject, "real_time", row->real.unit);
    if (!aggregate) {
        Sample sample = row->real;
        sample.operations = row->iterations;
        reading_add(reading, real, sample);
        reading_add(reading, reading_series(subject, "cpu_time", row->cpu.unit), row->cpu);
        return subject;
    }
    /* An aggregate's count of iterations is the number of repetitions. */
    double value = real ? row->real.value * series_scale_from(real, row->real.unit) : NAN;
    if (real && is_centre)
        real->stated = value;
    else if (real && g_str_equal(aggregate[2], "stddev"))
        reading_state(subject, real, real->stated, value / sqrt(row->iterations), row->iterations);
    return NULL;
}

void google_note_context(Reading *reading, const char *executable, double mhz,
                         bool library_is_debug)
{
    g_autofree char *clock = g_strdup_printf("%.0f", mhz);
    g_autofree char *sign =
        g_strdup_printf("it ran as %s, with a debug build of the library", executable);
    FOR_EACH (Subject, subject, reading->record->subjects) {
        if (mhz > 100)
            facts_set(subject->facts, FACT_MHZ, clock);
        if (library_is_debug && strcasestr(executable, "debug"))
            facts_set(subject->facts, FACT_DEBUG, sign);
        else if (library_is_debug)
            facts_set(subject->facts, FACT_DEBUG_HARNESS, "yes");
        if (!*executable)
            continue;
        g_autofree char *pattern = g_regex_escape_string(subject->name, -1);
        g_autofree char *filter = g_strdup_printf("--benchmark_filter=^%s$", pattern);
        g_autofree char *program = text_shell_word(executable), *option = text_shell_word(filter);
        g_autofree char *command = g_strconcat(program, " ", option, NULL);
        facts_set(subject->facts, FACT_COMMAND, command);
    }
}
