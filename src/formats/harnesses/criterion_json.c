/* Criterion.rs's sample.json and estimates.json. */
#include "formats/pattern.h"
#include "formats/reading.h"

#include <math.h>

/* Only the path has the name: target/criterion/NAME/new/sample.json. */
static Subject *subject_of_file(Reading *reading)
{
    g_auto(GStrv) path =
        pattern_match("criterion/(.+)/[^/]+/(?:sample|estimates)\\.json$", reading->name);
    return reading_subject(reading, "", path ? path[1] : "");
}

static bool read_criterion_json(Reading *reading, GError **error G_GNUC_UNUSED)
{
    json_object *json = reading->json, *estimate = json_at(json, "median");
    bool is_old = json_length(json) == 2 && json_length(json_item(json, 0)) >= 10;
    json_object *iterations = is_old ? json_item(json, 0) : json_at(json, "iters");
    json_object *times = is_old ? json_item(json, 1) : json_at(json, "times");
    if (json_at(estimate, "point_estimate"))
        reading_state(subject_of_file(reading),
                      reading_series(subject_of_file(reading), "time", "ns"),
                      json_number_at(estimate, "point_estimate"),
                      json_number_at(estimate, "standard_error"), NAN);
    /* Two bare lists are Criterion's only if the first counts up in even steps. */
    double first = json_as_number(json_item(iterations, 0)),
           tenth = json_as_number(json_item(iterations, 9));
    if (json_length(iterations) == 0 || json_length(times) == 0 || (is_old && tenth != 10 * first))
        return true;
    Subject *subject = subject_of_file(reading);
    Series *series = reading_series(subject, "time", "ns");
    FOR_EACH_ITEM (time, times)
        reading_add(
            reading, series,
            (Sample){json_as_number(time) / json_as_number(json_item(iterations, time_index)),
                     .fork = NO_FORK});
    if (tenth > first)
        facts_set(subject->facts, FACT_GROWING_BATCHES, "yes");
    return true;
}

const Format format_criterion_json = {"Criterion.rs", TIER_TOOL, .is_json = true, .is_suite = true,
                                      .read = read_criterion_json};
