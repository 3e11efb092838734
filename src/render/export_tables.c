/* The exports that go into documents. */
#include "render/export.h"

#include "base/units.h"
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

static const Numbers *times_of(const Subject *subject)
{
    return export_values(subject, "wall");
}

static int by_mean_time(const void *a, const void *b)
{
    return order_of(fmin(mean(times_of(*(const Subject *const *)a)), INFINITY),
                    fmin(mean(times_of(*(const Subject *const *)b)), INFINITY));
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
                        const char *unit)
{
    double scale = unit_parse(unit).scale, ratio = mean(times) / mean(base);
    int decimals = g_str_equal(unit, "s") ? 3 : 1;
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
    g_ptr_array_sort(ranked, by_mean_time);
    const Subject *first = record_subject(record, 0);
    const Numbers *base = times_of(style->has_reference ? first : ranked->pdata[0]);
    const char *usual_unit = mean(times_of(first)) < 1e-3 ? "µs" : "ms";
    const char *own_unit = mean(times_of(first)) >= 1 ? "s" : usual_unit;
    const char *unit = style->time_unit ? style->time_unit : own_unit;

    GString *out = g_string_new(markup->opening);
    g_autoptr(GPtrArray) cells = texts_new();
    texts_add(cells, "Command");
    texts_add(cells, "Mean [%s]", unit);
    texts_add(cells, "Min [%s]", unit);
    texts_add(cells, "Max [%s]", unit);
    texts_add(cells, "Relative");
    put_row(out, markup, cells);
    g_string_append(out, markup->rule);
    FOR_EACH (const Subject, subject, style->by_time ? ranked : record->subjects) {
        g_ptr_array_set_size(cells, 0);
        g_ptr_array_add(cells, markup->code(subject->name));
        add_figures(cells, times_of(subject), base, unit);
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
