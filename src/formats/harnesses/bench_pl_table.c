/* A block for each test; or with --compact a line for each; or with one field, a line of builds. */
#include "formats/harnesses/bench_pl.h"

#include <math.h>
#include <string.h>

typedef struct {
    Reading *reading;
    GStrv headings;      /* builds, or in the compact form rows */
    char *test;          /* of the block */
    const char *results; /* what follows "Results for" */
    char *baseline;
    bool is_raw, is_stated; /* whether the file says which it is */
} Sheet;

/* A cell is 100 x baseline / this build. */
static void put_cell(Sheet *sheet, const char *test, const char *build, int row, const char *cell)
{
    Numeral numeral = {.value = NAN};
    numeral_ungrouped(cell, &numeral);
    Tally *tally = bench_pl_tally(sheet->reading, test, build);
    if (tally) {
        tally->is_relative = !sheet->is_raw;
        tally->counts.at[row] =
            sheet->is_raw ? numeral.value : (numeral.value > 0 ? 100 / numeral.value : NAN);
    }
}

static bool is_cell(const char *word)
{
    Numeral numeral;
    return g_str_equal(word, "-") || g_str_equal(word, "Inf") || numeral_ungrouped(word, &numeral);
}

static void read_compact_row(Sheet *sheet, char **words)
{
    guint width = g_strv_length(sheet->headings);
    if (g_strv_length(words) <= width || !is_cell(words[0]))
        return;
    for (guint i = 0; i < width; i++) {
        int row = row_named(sheet->headings[i]);
        if (row >= 0 && !sheet->is_raw)
            put_cell(sheet, words[width], *sheet->baseline ? sheet->baseline : "baseline", row,
                     "100");
        if (row >= 0)
            put_cell(sheet, words[width], sheet->results, row, words[i]);
    }
}

static void read_row(Sheet *sheet, char **words)
{
    const char *field = text_after(sheet->results, "field ");
    int row = row_named(field ? field : words[0]);
    if (row < 0 || !words[1] || !is_cell(words[1]))
        return;
    if (!sheet->is_stated && record_subject_count(sheet->reading->record) == 0)
        sheet->is_raw =
            !g_str_has_prefix(words[1], "100.00") && !g_str_has_prefix(words[1], "100,00");
    if (g_strv_length(words) != g_strv_length(sheet->headings) + 1) {
        reading_warn(sheet->reading, "line %d has not one figure for each build, and was left out",
                     sheet->reading->line);
        return;
    }
    for (guint i = 0; sheet->headings[i]; i++)
        put_cell(sheet, field ? words[0] : sheet->test, sheet->headings[i], row, words[i + 1]);
}

static bool is_rule(const char *line)
{
    return strstr(line, "---") && !line[strspn(line, "- \t")];
}

static void read_line(Sheet *sheet, const char *line, const char *previous, const char *next)
{
    g_auto(GStrv) words = words_split(line);
    if (!words[0] || is_rule(line))
        return;
    if (strstr(line, " counts per loop iteration")) {
        sheet->is_raw = strstr(line, "raw counts");
        sheet->is_stated = true;
    } else if (strstr(line, " at 100.0%")) {
        text_set(&sheet->baseline, words[0]);
    } else if (text_after(line, "Results for ")) {
        sheet->results = text_after(line, "Results for ");
    } else if (is_rule(next)) {
        g_strfreev(sheet->headings);
        sheet->headings = g_steal_pointer(&words);
    } else if (!words[1] && !*previous) {
        text_set(&sheet->test, words[0]);
    } else if (sheet->headings && row_named(sheet->headings[0]) >= 0) {
        read_compact_row(sheet, words);
    } else if (sheet->headings) {
        read_row(sheet, words);
    }
}

static bool read_bench_pl_table(Reading *reading, GError **error G_GNUC_UNUSED)
{
    const GPtrArray *lines = reading->lines;
    bool has_rule = false;
    for (guint i = 0; i < MIN(lines->len, 500); i++)
        has_rule |= is_rule(lines->pdata[i]);
    if (!has_rule)
        return true;
    Sheet sheet = {reading, NULL, g_strdup(""), "", g_strdup(""), false, false};
    FOR_EACH_LINE (line, reading) {
        const char *previous = line_index > 0 ? lines->pdata[line_index - 1] : "";
        read_line(&sheet, line, g_str_has_suffix(previous, ":") ? "" : previous,
                  line_index + 1 < lines->len ? lines->pdata[line_index + 1] : "");
    }
    bench_pl_finish(reading);
    g_strfreev(sheet.headings);
    g_free(sheet.test);
    g_free(sheet.baseline);
    return true;
}

const Format format_bench_pl_table = {"Perl's bench.pl", TIER_TOOL, .read = read_bench_pl_table};
