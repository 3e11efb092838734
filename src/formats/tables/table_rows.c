/* Turns the rows of a table into subjects. */
#include "formats/pattern.h"
#include "formats/tables/cells.h"
#include "formats/tables/table_shape.h"

#include <math.h>
#include <string.h>

typedef struct {
    Reading *reading;
    const TableColumn *columns;
    int width;
    int version, iteration, fork; /* columns, or -1 */
    bool columns_are_subjects;
    Subject *row_subject; /* once a cell of the row has needed it */
    int left_out;         /* cells and rows */
    int first_unkept;     /* the first column for which a subject had no room, or 0 */
    bool is_too_wide;
} Table;

static int first_with_role(const Table *table, ColumnRole role, int from)
{
    for (int i = from; i < table->width; i++)
        if (table->columns[i].role == role)
            return i;
    return -1;
}

/* "old,new" are two benchmarks, where "time,memory" are two metrics of one. */
static bool columns_are_subjects(const Table *table)
{
    int first = first_with_role(table, COLUMN_VALUE, 0), count = 0;
    for (int i = first; i >= 0; i = first_with_role(table, COLUMN_VALUE, i + 1), count++) {
        g_auto(GStrv) metric = pattern_match(
            "(?i)^(wall|real|user|sys|cpu|mem|rss|mean|median|min|max|p[0-9]+|cycles|instr)",
            table->columns[i].name);
        Unit unit = unit_parse(table->columns[i].unit),
             first_unit = unit_parse(table->columns[first].unit);
        if (metric || unit.dimension != first_unit.dimension ||
            !g_str_equal(unit.thing, first_unit.thing))
            return false;
    }
    return count > 1 && table->version < 0 && first_with_role(table, COLUMN_NAME, 0) < 0 &&
           first_with_role(table, COLUMN_PARAMETER, 0) < 0;
}

/* Names typed into a table vary in letter case and in how accents are encoded. */
static Subject *subject_named(Reading *reading, const char *name)
{
    g_autofree char *normal =
        g_str_is_ascii(name) ? NULL : g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
    g_autofree char *key = normal ? g_utf8_casefold(normal, -1) : g_ascii_strdown(name, -1);
    if (strlen(key) > 1 && g_str_has_suffix(key, "."))
        key[strlen(key) - 1] = '\0';
    Subject *subject = reading_subject(reading, key, name);
    if (*name && !g_str_equal(subject->name, name))
        reading_warn(reading, "line %d: '%.40s' was taken to be '%.40s'", reading->line, name,
                     subject->name);
    return subject;
}

static Subject *subject_of_row(Table *table, const GPtrArray *cells)
{
    if (table->row_subject)
        return table->row_subject;
    g_autoptr(GString) name = g_string_new("");
    for (int i = 0; i < table->width; i++) {
        ColumnRole role = table->columns[i].role;
        if ((role == COLUMN_NAME || role == COLUMN_PARAMETER) && *cell_at(cells, i))
            g_string_append_printf(name, "%s%s%s%s", name->len > 0 ? " " : "",
                                   role == COLUMN_NAME ? "" : table->columns[i].name,
                                   role == COLUMN_NAME ? "" : "=", cell_at(cells, i));
    }
    Subject *subject = table->row_subject = subject_named(table->reading, name->str);
    for (int i = 0; subject->series->len == 0 && i < table->width; i++)
        if (table->columns[i].role == COLUMN_PARAMETER)
            facts_set(subject->parameters, table->columns[i].name, cell_at(cells, i));
    if (table->version >= 0 && subject->series->len == 0)
        facts_set(subject->facts, FACT_HISTORY, "yes");
    return subject;
}

static void read_cell(Table *table, const GPtrArray *cells, int index)
{
    Reading *reading = table->reading;
    const TableColumn *column = &table->columns[index];
    const char *cell = cell_at(cells, index);
    PrintedFigure figure;
    if (!cell_figure(cell, reading->decimal, &figure)) {
        table->left_out += !cell_is_blank(cell);
        if (!cell_is_blank(cell))
            reading_warn(reading, "line %d: '%.20s' under %s is no number, and was left out",
                         reading->line, cell, column->name);
        return;
    }
    const char *unit = *figure.unit ? figure.unit : column->unit;
    if (!*unit && index + 1 < table->width && column[1].role == COLUMN_UNIT)
        unit = cell_at(cells, index + 1);
    Subject *subject = table->columns_are_subjects
                           ? reading_subject(reading, column->name, column->name)
                           : subject_of_row(table, cells);
    const char *kind = unit_parse(unit).dimension == DIMENSION_TIME ? "time" : "value";
    Series *series =
        reading_series(subject, table->columns_are_subjects ? kind : column->name, unit);
    if (!series) {
        table->first_unkept = table->first_unkept > 0 ? table->first_unkept : index;
        return;
    }
    if (isnan(series_scale_from(series, unit))) {
        table->left_out++;
        reading_warn(reading, "line %d: '%.20s' is not in the unit of %s, and was left out",
                     reading->line, cell, column->name);
        return;
    }
    const char *label = cell_at(cells, table->version >= 0 ? table->version : table->iteration);
    bool is_position =
        table->version < 0 && g_ascii_strtod(label, NULL) == (double)series->values.count + 1;
    double fork = g_ascii_strtod(cell_at(cells, table->fork), NULL);
    reading_note(reading, figure.start, &figure.numeral);
    reading_add(reading, series,
                (Sample){figure.numeral.value, figure.numeral.resolution, unit,
                         *label && !is_position ? label : NULL,
                         table->fork >= 0 && fork >= 0 && fork < G_MAXINT ? (int)fork : NO_FORK,
                         .is_warmup = false});
}

static bool is_summary_row(const GPtrArray *cells, bool is_last)
{
    const char *first = cell_at(cells, 0);
    g_auto(GStrv) word =
        is_last || g_ascii_isalpha(*first)
            ? pattern_match("(?i)^(totals?|average|mean|geomean|median|sum):?$", first)
            : NULL;
    return word != NULL;
}

static void read_row(Table *table, const GPtrArray *cells, bool is_last)
{
    Reading *reading = table->reading;
    if (is_summary_row(cells, is_last))
        return;
    table->row_subject = NULL;
    table->is_too_wide |= cells->len > MOST_COLUMNS;
    if ((int)MIN(cells->len, MOST_COLUMNS) > table->width) {
        table->left_out++;
        reading_warn(reading, "line %d has %u cells where the table has %d, and was left out",
                     reading->line, cells->len, table->width);
        return;
    }
    if (is_last && cells->len > 1 && first_with_role(table, COLUMN_VALUE, (int)cells->len) >= 0)
        reading_warn(reading, "line %d is cut short", reading->line);
    for (int i = 0; i < table->width; i++)
        if (table->columns[i].role == COLUMN_VALUE)
            read_cell(table, cells, i);
}

static void judge_speed_first(Subject *subject)
{
    FOR_EACH (const Series, series, subject->series) {
        Dimension dimension = unit_parse(series->unit).dimension;
        if (dimension == DIMENSION_TIME || dimension == DIMENSION_RATE) {
            subject_judge(subject, series->metric);
            return;
        }
    }
}

/* These stand outside the limit on warnings, which must not hide a loss. */
static void note_losses(const Table *table)
{
    Record *record = table->reading->record;
    const char *name = table->reading->name;
    if (table->is_too_wide)
        record_warn(record, "%s: columns after the first %d were left out", name, MOST_COLUMNS);
    if (table->first_unkept > 0)
        record_warn(record,
                    "%s: too many metrics for one benchmark; columns from %d (%s) on were "
                    "left out",
                    name, table->first_unkept + 1, table->columns[table->first_unkept].name);
    if (table->left_out > 1)
        record_warn(record, "%s: %d cells or rows in all were left out", name, table->left_out);
}

void table_read(Reading *reading, const char *separators)
{
    if (reading->json)
        return;
    g_auto(TableShape) shape = table_shape_find(reading, separators);
    if (!shape.columns)
        return;
    Table table = {reading, (const TableColumn *)shape.columns->data,
                   .width = (int)shape.columns->len};
    table.version = first_with_role(&table, COLUMN_VERSION, 0);
    table.iteration = first_with_role(&table, COLUMN_ITERATION, 0);
    table.fork = first_with_role(&table, COLUMN_FORK, 0);
    table.columns_are_subjects = columns_are_subjects(&table);
    for (guint i = shape.first_row; i <= shape.last_row; i++) {
        reading->line = (int)i + 1;
        g_autofree char *line = cells_take_row(reading->lines, shape.separator, &i);
        g_autoptr(GPtrArray) cells = cells_split(line, shape.separator);
        if (g_strcmp0(line, shape.heading) != 0 && *line != '#' &&
            cells_make_row(cells, line, shape.separator))
            read_row(&table, cells, i >= shape.last_row);
    }
    note_losses(&table);
    FOR_EACH (Subject, subject, reading->record->subjects) {
        /* In the order of the columns, even if the first row lacked a figure. */
        for (int i = subject->series->len > 1 ? table.width : 0; i-- > 0;)
            subject_judge(subject, table.columns[i].name);
        judge_speed_first(subject);
    }
}
