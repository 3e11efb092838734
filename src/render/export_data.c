/* The exports that programs read. */
#include "render/export.h"

#include "model/facts.h"
#include "model/record_file.h"
#include "model/shown_metrics.h"
#include "stats/summary.h"

#include <math.h>
#include <string.h>

static double least(const Numbers *values)
{
    return quantile(values, 0);
}

static double most(const Numbers *values)
{
    return quantile(values, 1);
}

static const struct {
    const char *name, *metric;
    double (*of)(const Numbers *values);
} summaries[] = {
    {"mean", "wall", mean},     {"stddev", "wall", standard_deviation},
    {"median", "wall", median}, {"user", "user", mean},
    {"system", "system", mean}, {"min", "wall", least},
    {"max", "wall", most},
};

/* What a CSV export adds for each of --metrics. */
static const struct {
    const char *name;
    double (*of)(const Numbers *values);
} statistics[] = {
    {"mean", mean}, {"stddev", standard_deviation}, {"median", median}, {"min", least},
    {"max", most},
};

const Numbers *export_values(const Subject *subject, const char *metric)
{
    static const Numbers none = {0};
    const Series *series = series_find(subject->series, metric);
    return series && !*subject->failure ? &series->values : &none;
}

static double summary_of(const Subject *subject, size_t column)
{
    return summaries[column].of(export_values(subject, summaries[column].metric));
}

static const char *plain_name(const Subject *subject)
{
    const char *name = facts_get(subject->facts, FACT_PLAIN_NAME);
    return name ? name : subject->name;
}

static json_object *whole_numbers(const Numbers *values)
{
    json_object *array = json_object_new_array();
    for (size_t i = 0; i < values->count; i++)
        json_object_array_add(array, json_object_new_int64(llround(values->at[i])));
    return array;
}

static json_object *result_of(const Subject *subject)
{
    json_object *result = json_object_new_object();
    json_object_object_add(result, "command", json_text(plain_name(subject)));
    for (size_t i = 0; i < G_N_ELEMENTS(summaries); i++)
        json_object_object_add(result, summaries[i].name, json_number(summary_of(subject, i)));
    json_object_object_add(result, "times", json_numbers(export_values(subject, "wall")));
    json_object_object_add(result, "memory_usage_byte",
                           whole_numbers(export_values(subject, "memory")));
    json_object_object_add(result, "exit_codes",
                           whole_numbers(export_values(subject, "exit-status")));
    if (subject->parameters->len > 0)
        json_object_object_add(result, "parameters", facts_to_json(subject->parameters));
    if (*subject->failure)
        json_object_object_add(result, "failure", json_text(subject->failure));
    return result;
}

char *export_json(const Record *record, const ExportStyle *style G_GNUC_UNUSED)
{
    g_autoptr(json_object) json = json_object_new_object();
    json_object *results = json_object_new_array();
    json_object_object_add(json, "results", results);
    FOR_EACH (const Subject, subject, record->subjects)
        json_object_array_add(results, result_of(subject));
    return json_to_text(json);
}

/* A spreadsheet takes a cell that starts like a formula for one, unless an apostrophe leads. */
static void put_cell(GString *out, const char *text)
{
    bool is_number = g_regex_match_simple("^[-+][0-9.]+$", text, G_REGEX_RAW, 0);
    g_autoptr(GString) cell = g_string_new(text);
    if (*text && strchr("=+-@\t\r", *text) && !is_number)
        g_string_prepend_c(cell, '\'');
    g_string_replace(cell, "\"", "\"\"", 0);
    const char *quote = strpbrk(text, ",;\"\t\r\n") ? "\"" : "";
    g_string_append_printf(out, "%s%s%s", quote, cell->str, quote);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void put_shown_headings(GString *out, const ShownMetric *shown)
{
    g_string_append_printf(out, ",%s_unit", shown->name);
    for (size_t i = 0; i < G_N_ELEMENTS(statistics); i++)
        g_string_append_printf(out, ",%s_%s", shown->name, statistics[i].name);
}

static void put_shown_cells(GString *out, const Subject *subject, const ShownMetric *shown)
{
    g_string_append_printf(out, ",%s", shown->unit);
    for (size_t i = 0; i < G_N_ELEMENTS(statistics); i++) {
        double value = statistics[i].of(export_values(subject, shown->metric));
        g_string_append_c(out, ',');
        if (!isnan(value))
            g_string_append_printf(out, "%.12g", value / shown->scale);
    }
}

static void put_csv_row(GString *out, const Subject *subject, const GPtrArray *parameters,
                        const GArray *shown)
{
    put_cell(out, plain_name(subject));
    for (size_t i = 0; i < G_N_ELEMENTS(summaries); i++) {
        double value = summary_of(subject, i);
        g_string_append_c(out, ',');
        /* One run has no deviation, which hyperfine's table gives as 0. */
        if (export_values(subject, "wall")->count > 0)
            g_string_append_printf(out, "%.9f", isnan(value) ? 0 : value);
    }
    FOR_EACH (const char, name, parameters) {
        const char *value = facts_get(subject->parameters, name);
        put_cell(g_string_append_c(out, ','), value ? value : "");
    }
    for (guint i = 0; i < shown->len; i++)
        put_shown_cells(out, subject, &g_array_index(shown, ShownMetric, i));
    g_string_append_c(out, '\n');
}

char *export_csv(const Record *record, const ExportStyle *style G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) parameters = texts_new();
    const Subject *last = record_subject(record, record_subject_count(record) - 1);
    FOR_EACH (const Fact, parameter, last->parameters)
        texts_add(parameters, "%s", parameter->name);
    g_ptr_array_sort(parameters, by_text);

    GString *out = g_string_new("command");
    for (size_t i = 0; i < G_N_ELEMENTS(summaries); i++)
        g_string_append_printf(out, ",%s", summaries[i].name);
    FOR_EACH (const char, name, parameters) {
        g_autofree char *heading = g_strconcat("parameter_", name, NULL);
        put_cell(g_string_append_c(out, ','), heading);
    }
    g_autoptr(GArray) shown = shown_metrics_of(record);
    for (guint i = 0; i < shown->len; i++)
        put_shown_headings(out, &g_array_index(shown, ShownMetric, i));
    g_string_append_c(out, '\n');
    FOR_EACH (const Subject, subject, record->subjects)
        put_csv_row(out, subject, parameters, shown);
    return g_string_free(out, false);
}
