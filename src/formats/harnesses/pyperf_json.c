#include "formats/reading.h"

#include <string.h>

/* A benchmark inherits the file's metadata. */
static const char *metadata(const Reading *reading, json_object *benchmark, const char *name)
{
    const char *own = json_text_at(json_at(benchmark, "metadata"), name);
    return *own ? own : json_text_at(json_at(reading->json, "metadata"), name);
}

static void read_run(Reading *reading, Series *series, json_object *run, int fork)
{
    json_object *values = json_at(run, json_at(run, "values") ? "values" : "samples");
    if (json_length(values) == 0)
        return; /* it calibrated the number of loops */
    FOR_EACH_ITEM (warmup, json_at(run, "warmups"))
        reading_add(
            reading, series,
            (Sample){json_as_number(json_item(warmup, 1)), .fork = fork, .is_warmup = true});
    FOR_EACH_ITEM (value, values)
        reading_add(reading, series, (Sample){json_as_number(value), .fork = fork});
}

static bool read_pyperf_json(Reading *reading, GError **error G_GNUC_UNUSED)
{
    FOR_EACH_ITEM (benchmark, json_at(reading->json, "benchmarks")) {
        if (json_length(json_at(benchmark, "runs")) == 0)
            continue;
        const char *name = metadata(reading, benchmark, "name"),
                   *unit = metadata(reading, benchmark, "unit");
        Subject *subject = reading_subject(reading, name, name);
        unit = *unit ? unit : "second";
        Series *series = reading_series(subject, g_str_equal(unit, "second") ? "time" : unit, unit);
        FOR_EACH_ITEM (run, json_at(benchmark, "runs"))
            read_run(reading, series, run, (int)run_index);
        if (*metadata(reading, benchmark, "cpu_model_name"))
            facts_set(subject->facts, FACT_MACHINE, metadata(reading, benchmark, "cpu_model_name"));
        if (strstr(metadata(reading, benchmark, "python_config_args"), "--with-pydebug") ||
            strstr(metadata(reading, benchmark, "python_cflags"), "-O0"))
            facts_set(subject->facts, FACT_DEBUG, "this Python is a debug build");
    }
    return true;
}

const Format format_pyperf_json = {"pyperf", TIER_TOOL, .is_json = true, .is_suite = true,
                                   .read = read_pyperf_json};
