/* The exports that go into documents. */
#include "render/export.h"

#include "base/units.h"
#include "model/shown_metrics.h"
#include "render/markup.h"
#include "stats/summary.h"

#include <math.h>

typedef struct {
    const char *opening, *row_start, *between, *row_end, *rule, *row_gap, *closing;
    char *(*code)(const char *text);
} Markup;

static const Markup markdown = {"", "| ", " | ",        " |\n", "|:---|---:|---:|---:|---:|\n",
                                "", "",   markdown_code};
static const Markup asciidoc = {
    "[cols=\"<,>,>,>,>\"]\n|===\n", "| ", " \n| ", " \n", "", "\n", "|===\n", asciidoc_code};
static const Markup orgmode = {"", "| ", "  |  ",     " |\n", "|--+--+--+--+--|\n",
                               "", "",   orgmode_code};

static int by_mean(const void *a, const void *b, void *metric)
{
    return order_of(fmin(mean(export_values(*(const Subject *const *)a, metric)), INFINITY),
                    fmin(mean(export_values(*(const Subject *const *)b, metric)), INFINITY));
}

/* The first of --metrics, or wall time, with a unit that suits it. */
static ShownMetric tabulated_metric(const Record *record, const ExportStyle *style)
{
    g_autoptr(GArray) listed = shown_metrics_of(record);
    ShownMetric shown = listed->len > 0 ? g_array_index(listed, ShownMetric, 0)
                                        : (ShownMetric){.metric = "wall", .unit = "s"};
    if (shown.has_own_unit || g_str_equal(shown.unit, "count"))
        return shown;
    double size = mean(export_values(record_subject(record, 0), shown.metric));
    const char *usual_unit = size < 1e-3 ? "µs" : "ms";
    const char *own_unit = size >= 1 ? "s" : usual_unit;
    const char *time_unit = style->time_unit ? style->time_unit : own_unit;
    shown.unit = g_str_equal(shown.unit, "B") ? "MiB" : time_unit;
    shown.scale = unit_parse(shown.unit).scale;
    return shown;
}

static void put_row(GString *out, const Markup *markup, const GPtrArray *cells)
{
    g_autofree char *row = texts_join(cells, markup->between);
    g_string_append_printf(out, "%s%s%s", markup->row_start, row, markup->row_end);
}

static void add_with_spread(GPtrArray *cells, int decimals, double value, double spread)
{
    if (isfinite(spread))
        texts_add(cells, "%.*f ± %.*f", decimals, value, decimals, spread);
    else
        texts_add(cells, isfinite(value) ? "%.*f" : "-", decimals, value);
}

static void add_figures(GPtrArray *cells, const Numbers *times, const Numbers *base,
                        const ShownMetric *shown)
{
    double scale = shown->scale, ratio = mean(times) / mean(base);
    int decimals = g_str_equal(shown->unit, "s") ? 3 : 1;
    double spread = ratio * hypot(standard_deviation(times) / mean(times),
                                  standard_deviation(base) / mean(base));
    add_with_spread(cells, decimals, mean(times) / scale, standard_deviation(times) / scale);
    add_with_spread(cells, decimals, quantile(times, 0) / scale, NAN);
    add_with_spread(cells, decimals, quantile(times, 1) / scale, NAN);
    add_with_spread(cells, 2, ratio, times == base ? NAN : spread);
}

static char *export_table(const Record *record, const ExportStyle *style, const Markup *markup)
{
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    g_ptr_array_extend(ranked, record->subjects, NULL, NULL);
    ShownMetric shown = tabulated_metric(record, style);
    g_ptr_array_sort_with_data(ranked, by_mean, (void *)shown.metric);
    const Subject *first = record_subject(record, 0);
    const Numbers *base =
        export_values(style->has_reference ? first : ranked->pdata[0], shown.metric);

    GString *out = g_string_new(markup->opening);
    g_autoptr(GPtrArray) cells = texts_new();
    texts_add(cells, "Command");
    if (g_str_equal(shown.metric, "wall"))
        texts_add(cells, "Mean [%s]", shown.unit);
    else
        texts_add(cells, "Mean %s [%s]", shown.metric, shown.unit);
    texts_add(cells, "Min [%s]", shown.unit);
    texts_add(cells, "Max [%s]", shown.unit);
    texts_add(cells, "Relative");
    put_row(out, markup, cells);
    g_string_append(out, markup->rule);
    FOR_EACH (const Subject, subject, style->by_time ? ranked : record->subjects) {
        g_ptr_array_set_size(cells, 0);
        g_ptr_array_add(cells, markup->code(subject->name));
        add_figures(cells, export_values(subject, shown.metric), base, &shown);
        put_row(g_string_append(out, markup->row_gap), markup, cells);
    }
    return g_string_free(g_string_append(out, markup->closing), false);
}

char *export_markdown(const Record *record, const ExportStyle *style)
{
    return export_table(record, style, &markdown);
}

char *export_asciidoc(const Record *record, const ExportStyle *style)
{
    return export_table(record, style, &asciidoc);
}

char *export_orgmode(const Record *record, const ExportStyle *style)
{
    return export_table(record, style, &orgmode);
}
