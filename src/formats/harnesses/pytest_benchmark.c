#include "formats/reading.h"

#include <math.h>

static bool read_pytest_benchmark(Reading *reading, GError **error G_GNUC_UNUSED)
{
    FOR_EACH_ITEM (benchmark, json_at(reading->json, "benchmarks")) {
        json_object *stats = json_at(benchmark, "stats");
        if (!stats || !json_at(benchmark, "name"))
            continue;
        const char *name = json_text_at(benchmark, "name"),
                   *full_name = json_text_at(benchmark, "fullname");
        Subject *subject = reading_subject(reading, *full_name ? full_name : name, name);
        facts_set(subject->facts, FACT_PACKAGE, full_name);
        reading_parameters(json_at(benchmark, "params"), subject->parameters);
        Series *series = reading_series(subject, "time", "s");
        double rounds = json_number_at(stats, "rounds");
        reading_state(subject, series,
                      json_number_at(stats, json_at(stats, "median") ? "median" : "mean"),
                      json_number_at(stats, "stddev") / sqrt(rounds), rounds);
        FOR_EACH_ITEM (value, json_at(stats, "data"))
            reading_add(reading, series, (Sample){json_as_number(value), .fork = NO_FORK});
    }
    return true;
}

const Format format_pytest_benchmark = {"pytest-benchmark", TIER_TOOL, .is_json = true,
                                        .is_suite = true, .read = read_pytest_benchmark};
