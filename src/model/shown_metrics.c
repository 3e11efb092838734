#include "model/shown_metrics.h"

#include "base/units.h"
#include "model/metrics.h"

#include <string.h>

/* Each list starts with the base unit. */
static const char *const time_units[] = {"s", "ns", "us", "µs", "ms", "min", "h", NULL};
static const char *const memory_units[] = {"B",   "kB",  "MB",  "GB",  "TB",
                                           "KiB", "MiB", "GiB", "TiB", NULL};
static const char *const count_units[] = {"count", "k", "M", "B", NULL};

static const struct {
    const char *name;
    Metric metric;
    const char *const *units;
} known[] = {
    {"time_wall_clock", METRIC_WALL, time_units},
    {"time_cpu", METRIC_CPU, time_units},
    {"time_user", METRIC_USER, time_units},
    {"time_system", METRIC_SYSTEM, time_units},
    {"memory_peak_resident", METRIC_MEMORY, memory_units},
    {"cpu_cycles", METRIC_CYCLES, count_units},
    {"instructions", METRIC_INSTRUCTIONS, count_units},
    {"cache_misses", METRIC_CACHE_MISSES, count_units},
    {"branch_misses", METRIC_BRANCH_MISSES, count_units},
};

static char *known_names(size_t count, const char *between)
{
    g_autoptr(GPtrArray) names = texts_new();
    for (size_t i = 0; i < count; i++)
        texts_add(names, "%s", known[i].name);
    return texts_join(names, between);
}

static char *without_presets(const char *text)
{
    if (g_str_equal(text, "default"))
        return g_strdup("time_wall_clock,memory_peak_resident");
    if (g_str_equal(text, "time"))
        return known_names(4, ",");
    return g_str_equal(text, "all") ? known_names(G_N_ELEMENTS(known), ",") : g_strdup(text);
}

static bool add_item(GArray *shown, const char *item, GError **error)
{
    static const double count_scales[] = {1, 1e3, 1e6, 1e9};
    const char *colon = strchr(item, ':');
    g_autofree char *name = g_strndup(item, strcspn(item, ":"));
    size_t row = 0;
    while (row < G_N_ELEMENTS(known) && !g_str_equal(known[row].name, name))
        row++;
    if (row == G_N_ELEMENTS(known)) {
        g_autofree char *names = known_names(row, ", ");
        return FAIL_USAGE(error, "--metrics has no '%s'; give default, time, all, or some of: %s",
                          name, names);
    }
    for (guint i = 0; i < shown->len; i++)
        if (g_array_index(shown, ShownMetric, i).name == known[row].name)
            return FAIL_USAGE(error, "--metrics names %s twice", name);
    const char *const *units = known[row].units;
    int unit = colon ? text_position(units, colon + 1) : 0;
    if (unit < 0) {
        g_autofree char *list = g_strjoinv(", ", (char **)units);
        return FAIL_USAGE(error, "the units of %s are %s, not '%s'", name, list, colon + 1);
    }
    ShownMetric metric = {known[row].name, metric_names[known[row].metric].name, units[unit],
                          units == count_units ? count_scales[unit] : unit_parse(units[unit]).scale,
                          colon != NULL};
    g_array_append_val(shown, metric);
    return true;
}

GArray *shown_metrics_parse(const char *text, GError **error)
{
    g_autoptr(GArray) shown = g_array_new(false, false, sizeof(ShownMetric));
    g_autofree char *list = without_presets(text);
    g_auto(GStrv) items = g_strsplit(list, ",", -1);
    if (!*items && !add_item(shown, "", error))
        return NULL;
    for (char **item = items; *item; item++)
        if (!add_item(shown, *item, error))
            return NULL;
    return g_steal_pointer(&shown);
}

static bool any_has(const Record *record, const char *metric)
{
    FOR_EACH (const Subject, subject, record->subjects)
        if (series_find(subject->series, metric))
            return true;
    return false;
}

GArray *shown_metrics_of(const Record *record)
{
    const char *text = facts_get(record->facts, FACT_METRICS);
    GArray *shown = text ? shown_metrics_parse(text, NULL) : NULL;
    if (!shown)
        return g_array_new(false, false, sizeof(ShownMetric));
    for (guint i = shown->len; i-- > 0;)
        if (!any_has(record, g_array_index(shown, ShownMetric, i).metric))
            g_array_remove_index(shown, i);
    return shown;
}
