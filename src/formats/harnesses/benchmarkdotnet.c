#include "formats/reading.h"

#include <math.h>
#include <string.h>

/* "Result" is "Actual" less the overhead and the slow outliers, so oddities show only in Actual. */
static void read_measurement(Reading *reading, Subject *subject, json_object *measurement)
{
    const char *mode = json_text_at(measurement, "IterationMode"),
               *stage = json_text_at(measurement, "IterationStage");
    g_autofree char *kind = g_strconcat(mode, stage, NULL);
    bool is_result = g_str_equal(kind, "WorkloadResult") || g_str_equal(kind, "Result");
    bool is_warmup = g_str_equal(kind, "WorkloadWarmup") || g_str_equal(kind, "MainWarmup");
    if (!is_result && !is_warmup && !g_str_equal(kind, "WorkloadActual") &&
        !g_str_equal(kind, "MainTarget"))
        return;
    reading_add(reading, reading_series(subject, is_result ? "time" : SERIES_UNTRIMMED, "ns"),
                (Sample){json_number_at(measurement, "Nanoseconds") /
                             json_number_at(measurement, "Operations"),
                         .label = json_text_at(measurement, "IterationIndex"),
                         .fork = MAX(0, json_object_get_int(json_at(measurement, "LaunchIndex"))),
                         .is_warmup = is_warmup});
}

static void read_benchmark(Reading *reading, Subject *subject, json_object *benchmark)
{
    json_object *statistics = json_at(benchmark, "Statistics");
    if (!statistics) {
        text_set(&subject->failure, "BenchmarkDotNet has no statistics for it");
        return;
    }
    Series *time = series_add(subject->series, "time", "ns");
    reading_state(subject, time, json_number_at(statistics, "Median"),
                  json_number_at(statistics, "StandardError"), json_number_at(statistics, "N"));
    FOR_EACH_ITEM (measurement, json_at(benchmark, "Measurements"))
        read_measurement(reading, subject, measurement);
    json_object *originals = time->values.count == 0 ? json_at(statistics, "OriginalValues") : NULL;
    FOR_EACH_ITEM (value, originals)
        reading_add(reading, time, (Sample){json_as_number(value), .fork = NO_FORK});
    double allocated = json_number_at(json_at(benchmark, "Memory"), "BytesAllocatedPerOperation");
    if (isfinite(allocated))
        series_add(subject->series, "allocated", "B/op")->stated = allocated;
}

static bool read_benchmarkdotnet(Reading *reading, GError **error G_GNUC_UNUSED)
{
    const char *configuration =
        json_text_at(json_at(reading->json, "HostEnvironmentInfo"), "Configuration");
    FOR_EACH_ITEM (benchmark, json_at(reading->json, "Benchmarks")) {
        const char *name =
            json_text_at(benchmark, json_at(benchmark, "FullName") ? "FullName" : "Method");
        if (!*name)
            continue;
        g_autofree char *key = g_strdup_printf("%zu", benchmark_index);
        Subject *subject = reading_subject(reading, key, name);
        if (!json_at(benchmark, "FullName") && *json_text_at(benchmark, "Parameters"))
            text_append(&subject->name, "(%s)", json_text_at(benchmark, "Parameters"));
        if (g_ascii_strcasecmp(configuration, "debug") == 0)
            facts_set(subject->facts, FACT_DEBUG,
                      "BenchmarkDotNet reports the DEBUG configuration");
        read_benchmark(reading, subject, benchmark);
    }
    return true;
}

const Format format_benchmarkdotnet = {"BenchmarkDotNet", TIER_TOOL, .is_json = true,
                                       .is_suite = true, .read = read_benchmarkdotnet};
