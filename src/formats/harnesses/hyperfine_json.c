#include "formats/reading.h"
#include "model/observations/runs.h"

#include <math.h>

static bool has_failed(json_object *codes, size_t run)
{
    return run < json_length(codes) && json_as_number(json_item(codes, run)) != 0;
}

/* Runs that failed are left out, unless all did: then they are all that there is. */
static void read_times(Reading *reading, Subject *subject, Series *wall, json_object *result)
{
    json_object *times = json_at(result, "times"), *codes = json_at(result, "exit_codes");
    int failures = 0, attempts = (int)json_length(times);
    for (size_t run = 0; run < (size_t)attempts; run++)
        failures += has_failed(codes, run);
    FOR_EACH_ITEM (time, times)
        if (failures == attempts || !has_failed(codes, time_index))
            reading_add(reading, wall, (Sample){json_as_number(time), .fork = NO_FORK});
    if (failures == 0)
        return;
    Runs *runs = record_observe(reading->record, &runs_schema,
                                record_subject_count(reading->record) - 1, "");
    runs->attempts = attempts;
    runs->failures = failures;
    text_set(&runs->first_failure, "hyperfine recorded exit codes other than 0");
    if (failures == attempts)
        text_set(&subject->failure, runs->first_failure);
}

static bool read_hyperfine_json(Reading *reading, GError **error G_GNUC_UNUSED)
{
    FOR_EACH_ITEM (result, json_at(reading->json, "results")) {
        if (!json_at(result, "command") ||
            !(json_at(result, "mean") || json_at(result, "times") || json_at(result, "failure")))
            continue;
        g_autofree char *key = g_strdup_printf("%zu", result_index);
        Subject *subject = reading_subject(reading, key, json_text_at(result, "command"));
        reading_note_command(subject, subject->name);
        reading_parameters(json_at(result, "parameters"), subject->parameters);
        Series *wall = series_add(subject->series, "wall", "s");
        wall->stated = json_number_at(result, json_at(result, "median") ? "median" : "mean");
        read_times(reading, subject, wall, result);
        /* Its memory figure is the most of any command so far, so it is left out. */
        series_add(subject->series, "user", "s")->stated = json_number_at(result, "user");
        series_add(subject->series, "system", "s")->stated = json_number_at(result, "system");
    }
    return true;
}

const Format format_hyperfine_json = {"hyperfine", TIER_TOOL, .is_json = true,
                                      .read = read_hyperfine_json};
