#include "formats/table_shape.h"

#include "formats/cells.h"
#include "formats/labels.h"
#include "formats/pattern.h"

#include <string.h>

enum { LINES_EXAMINED = 400, FEWEST_VERSIONS = 4 };

bool cell_figure(const char *cell, Decimal decimal, PrintedFigure *figure)
{
    cell += strspn(cell, "*");
    *figure = (PrintedFigure){.start = cell};
    if (numeral_scan_spaced(cell, decimal, &figure->numeral) &&
        (!cell[figure->numeral.length] || text_after(cell + figure->numeral.length, "±")) &&
        !strpbrk(cell, "smn"))
        return true;
    return figure_at(cell, decimal, true, figure) &&
           (!figure->end[strspn(figure->end, "*")] || text_after(figure->end, "±"));
}

bool cell_is_blank(const char *cell)
{
    static const char *const blanks[] = {"na", "n/a", "nan", "null", "none", "#n/a", "?", "–", "—"};
    for (size_t i = 0; i < G_N_ELEMENTS(blanks); i++)
        if (g_ascii_strcasecmp(cell, blanks[i]) == 0)
            return true;
    return !cell[strspn(cell, "-:=+ ")];
}

/* How many cells are numbers, and how many are neither that nor blank. */
static guint count_numbers(const GPtrArray *cells, guint *words, bool *has_units)
{
    guint numbers = 0;
    *words = 0;
    FOR_EACH (const char, cell, cells) {
        PrintedFigure figure;
        bool is_number = cell_figure(cell, DECIMAL_UNKNOWN, &figure);
        numbers += is_number;
        *words += !is_number && !cell_is_blank(cell);
        *has_units |=
            is_number ? *figure.unit != '\0' : unit_parse(cell).dimension != DIMENSION_OTHER;
    }
    return numbers;
}

typedef struct {
    char separator;
    GPtrArray *headings; /* NULL if there are none */
    GPtrArray *rows;     /* of cells; the first few */
    guint first_row, width;
    const char *heading;
    bool has_units;
} Candidate;

static void candidate_clear(Candidate *candidate)
{
    g_clear_pointer(&candidate->headings, g_ptr_array_unref);
    g_clear_pointer(&candidate->rows, g_ptr_array_unref);
}

/* The most usual number of cells among the lines that hold a number. */
static guint usual_width(const GPtrArray *lines, char separator)
{
    guint rows[65] = {0}, best = 0;
    for (guint i = 0; i < MIN(lines->len, LINES_EXAMINED); i++) {
        g_autoptr(GPtrArray) cells = cells_split(lines->pdata[i], separator);
        guint words = 0, width = MIN(cells->len, G_N_ELEMENTS(rows) - 1);
        bool has_units = false;
        if (width >= 2 && count_numbers(cells, &words, &has_units) > 0 &&
            ++rows[width] >= rows[best])
            best = width;
    }
    return best;
}

/* A line with no number, under the headings: a row whose figures are missing, or a later heading?
 */
static bool lacks_its_figures(const GPtrArray *lines, guint place, const GPtrArray *cells,
                              char separator)
{
    if (cells->len == 0 || !*cell_at(cells, 0) || cell_is_blank(cell_at(cells, 0)))
        return false;
    if (tag_kind_of(cell_at(cells, 0)) == TAG_VERSION ||
        (cells->len > 1 && cell_is_blank(cell_at(cells, (int)cells->len - 1))))
        return true;
    for (guint i = place + 1; i < MIN(lines->len, place + LINES_EXAMINED / 10); i++) {
        g_autoptr(GPtrArray) later = cells_split(lines->pdata[i], separator);
        guint words = 0;
        bool has_units = false;
        if (g_str_equal(cell_at(later, 0), cell_at(cells, 0)) &&
            count_numbers(later, &words, &has_units) > 0)
            return true;
    }
    return false;
}

/* Moves a row that holds only units into the headings above it. */
static bool take_units(GPtrArray *headings, const GPtrArray *cells)
{
    g_autoptr(GPtrArray) units = texts_new();
    guint found = 0;
    FOR_EACH (const char, cell, cells) {
        cell += strspn(cell, "([");
        texts_add(units, "%.*s", (int)strcspn(cell, ")]"), cell);
        const char *unit = units->pdata[cell_index];
        if (cell_is_blank(unit))
            continue;
        if (unit_parse(unit).dimension == DIMENSION_OTHER || g_ascii_strcasecmp(unit, "min") == 0)
            return false;
        found++;
    }
    for (guint i = 0; i < MIN(headings->len, units->len); i++)
        if (!cell_is_blank(units->pdata[i]))
            text_append((char **)&headings->pdata[i], " (%s)", (const char *)units->pdata[i]);
    return found > 0;
}

static Candidate candidate_for(const GPtrArray *lines, char separator)
{
    Candidate candidate = {
        separator, .rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
        .width = usual_width(lines, separator)};
    for (guint i = 0; candidate.width > 0 && i < MIN(lines->len, LINES_EXAMINED); i++) {
        g_autoptr(GPtrArray) cells = cells_split(lines->pdata[i], separator);
        guint words = 0;
        bool has_units = false;
        guint numbers = count_numbers(cells, &words, &has_units);
        if (numbers > 0 &&
            (cells->len >= candidate.width || (candidate.headings && cells->len > 1))) {
            candidate.first_row = candidate.rows->len == 0 ? i : candidate.first_row;
            candidate.has_units |= has_units;
            candidate.width =
                MAX(candidate.width, candidate.headings ? candidate.headings->len : 0);
            g_ptr_array_add(candidate.rows, g_steal_pointer(&cells));
        } else if (numbers == 0 && candidate.headings && candidate.rows->len == 0 &&
                   take_units(candidate.headings, cells)) {
            continue;
        } else if (numbers == 0 && candidate.headings &&
                   lacks_its_figures(lines, i, cells, separator)) {
            candidate.first_row = candidate.rows->len == 0 ? i : candidate.first_row;
            g_ptr_array_add(candidate.rows, g_steal_pointer(&cells));
        } else if (numbers == 0 && words > 0 && cells->len >= candidate.width &&
                   candidate.rows->len == 0 &&
                   (separator != ANY_GAPS || cells->len == candidate.width)) {
            g_clear_pointer(&candidate.headings, g_ptr_array_unref);
            candidate.headings = g_steal_pointer(&cells);
            candidate.heading = lines->pdata[i];
        }
    }
    return candidate;
}

static GPtrArray *column_of(const Candidate *candidate, int column)
{
    GPtrArray *cells = g_ptr_array_new();
    FOR_EACH (const GPtrArray, row, candidate->rows)
        if (!cell_is_blank(cell_at(row, column)))
            g_ptr_array_add(cells, (void *)cell_at(row, column));
    return cells;
}

static guint count_distinct(const GPtrArray *cells)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const char, cell, cells)
        g_hash_table_add(seen, (void *)cell);
    return g_hash_table_size(seen);
}

static bool matches(const char *pattern, const char *text)
{
    g_auto(GStrv) match = pattern_match(pattern, text);
    return match != NULL;
}

static ColumnRole role_of_first_numbers(const GPtrArray *cells)
{
    for (guint i = 0; i < cells->len; i++)
        if (tag_kind_of(cells->pdata[i]) != TAG_NUMBER ||
            (i > 0 &&
             g_ascii_strtod(cells->pdata[i], NULL) <= g_ascii_strtod(cells->pdata[i - 1], NULL)))
            return COLUMN_VALUE;
    static const ColumnRole roles[] = {[SEQUENCE_REPEATS] = COLUMN_ITERATION,
                                       [SEQUENCE_SIZES] = COLUMN_PARAMETER,
                                       [SEQUENCE_HISTORY] = COLUMN_VERSION};
    return cells->len >= 3 ? roles[sequence_of_numbers(cells)] : COLUMN_VALUE;
}

static ColumnRole role_of(const TableColumn *column, const GPtrArray *cells, bool is_first)
{
    guint numbers = 0, versions = 0, units = 0;
    FOR_EACH (const char, cell, cells) {
        PrintedFigure figure;
        numbers += cell_figure(cell, DECIMAL_UNKNOWN, &figure);
        versions +=
            tag_kind_of(cell) != TAG_NONE ||
            matches("^[0-9]{1,2} \\w{3,9},? [0-9]{4}|^\\w{3,9} [0-9]{1,2},? [0-9]{4}", cell);
        units += unit_parse(cell).dimension != DIMENSION_OTHER;
    }
    g_autofree char *first_word = g_strndup(column->name, strcspn(column->name, " _#"));
    TagKind announced = *column->unit ? TAG_NONE : tag_kind_announced(first_word);
    bool is_numeric = numbers >= 0.7 * cells->len;
    if (cells->len == 0 || matches("(?i)^(error|std.?dev|stdev|sd|ratio\\w*|rank|relative|notes?|"
                                   "comments?|iterations|runs|samples)$",
                                   column->name))
        return COLUMN_IGNORED;
    if (announced == TAG_VERSION || (!is_numeric && versions == cells->len))
        return count_distinct(cells) >= FEWEST_VERSIONS ? COLUMN_VERSION : COLUMN_NAME;
    if (!is_numeric)
        return units == cells->len ? COLUMN_UNIT : COLUMN_NAME;
    if (matches("(?i)^(fork|process|launch|pid)$", column->name))
        return COLUMN_FORK;
    if (matches("(?i)^(n|size|length|threads?|count|param(eter)?[_: ].*)$", column->name))
        return COLUMN_PARAMETER;
    if (announced == TAG_ITERATION && tag_kind_of(cells->pdata[0]) == TAG_NUMBER)
        return COLUMN_ITERATION;
    return is_first && !*column->unit ? role_of_first_numbers(cells) : COLUMN_VALUE;
}

static TableColumn column_for(const Candidate *candidate, int index)
{
    TableColumn column = {0};
    const char *heading = candidate->headings ? cell_at(candidate->headings, index) : "";
    heading += strspn(heading, "# ");
    const char *end = unit_in_label(heading, heading + strlen(heading), column.unit);
    if (!end)
        column.unit[0] = '\0';
    g_autofree char *name = g_strstrip(
        end && end > heading ? g_strndup(heading, (size_t)(end - heading)) : g_strdup(heading));
    g_strlcpy(column.name, name, sizeof column.name);
    g_autoptr(GPtrArray) cells = column_of(candidate, index);
    column.role = role_of(&column, cells, index == 0);
    PrintedFigure figure;
    if (!*column.unit && cells->len > 0 && cell_figure(cells->pdata[0], DECIMAL_UNKNOWN, &figure))
        g_strlcpy(column.unit, figure.unit, sizeof column.unit);
    if (!*column.name)
        g_snprintf(column.name, sizeof column.name, "column %d", index + 1);
    return column;
}

/* Beside a column that tells rows apart, one that always says the same is no part of a name. */
static void ignore_constant_names(const Candidate *candidate, GArray *columns)
{
    guint64 constant = 0;
    bool is_told_apart = false;
    for (guint i = 0; i < MIN(columns->len, 64); i++) {
        g_autoptr(GPtrArray) cells = column_of(candidate, (int)i);
        if (g_array_index(columns, TableColumn, i).role != COLUMN_NAME)
            continue;
        constant |= (guint64)(count_distinct(cells) == 1) << i;
        is_told_apart |= count_distinct(cells) > 1;
    }
    /* Later rows were not examined, and may differ. */
    bool is_all_seen = candidate->first_row + candidate->rows->len < LINES_EXAMINED / 2;
    for (guint i = 0; is_told_apart && is_all_seen && i < MIN(columns->len, 64); i++)
        if (constant >> i & 1)
            g_array_index(columns, TableColumn, i).role = COLUMN_IGNORED;
}

static bool is_table(const Candidate *candidate, const Reading *reading)
{
    if (candidate->headings)
        return candidate->rows->len >= 1;
    /* Without headings, figures with units are free lines; and 1,5 is one number. */
    bool is_decimal = candidate->separator == ',' && candidate->width == 2;
    FOR_EACH (const GPtrArray, row, candidate->rows)
        is_decimal &= !strchr(cell_at(row, 1), '.') && g_ascii_isdigit(*cell_at(row, 0));
    g_autoptr(GPtrArray) first = column_of(candidate, 0);
    if (is_decimal &&
        (reading->decimal == DECIMAL_COMMA || role_of_first_numbers(first) != COLUMN_ITERATION))
        return false;
    guint lone_numbers = 0;
    for (guint i = 0; i < MIN(reading->lines->len, LINES_EXAMINED); i++) {
        PrintedFigure figure;
        lone_numbers +=
            cell_figure(skip_blanks(reading->lines->pdata[i]), DECIMAL_UNKNOWN, &figure);
    }
    return candidate->rows->len >= 2 && !candidate->has_units &&
           (is_decimal || lone_numbers < candidate->rows->len / 2);
}

static guint last_row_of(const GPtrArray *lines, const Candidate *candidate)
{
    for (guint i = lines->len; i-- > candidate->first_row;) {
        g_autoptr(GPtrArray) cells = cells_split(lines->pdata[i], candidate->separator);
        guint words = 0;
        bool has_units = false;
        if (cells->len >= 2 && count_numbers(cells, &words, &has_units) > 0)
            return i;
    }
    return candidate->first_row;
}

TableShape table_shape_find(const Reading *reading, const char *separators)
{
    Candidate best = {0};
    for (; *separators; separators++) {
        Candidate candidate = candidate_for(reading->lines, *separators);
        bool is_better =
            !best.rows ||
            (candidate.headings && !best.headings && 2 * candidate.rows->len >= best.rows->len) ||
            (candidate.rows->len > best.rows->len && (candidate.headings || !best.headings));
        if (is_better && is_table(&candidate, reading)) {
            candidate_clear(&best);
            best = candidate;
        } else {
            candidate_clear(&candidate);
        }
    }
    TableShape shape = {best.separator, best.first_row, 0, best.heading, NULL};
    if (best.rows) {
        shape.last_row = last_row_of(reading->lines, &best);
        shape.columns = g_array_new(false, false, sizeof(TableColumn));
        for (guint i = 0; i < best.width; i++) {
            TableColumn column = column_for(&best, (int)i);
            g_array_append_val(shape.columns, column);
        }
        ignore_constant_names(&best, shape.columns);
    }
    candidate_clear(&best);
    return shape;
}

void table_shape_clear(TableShape *shape)
{
    g_clear_pointer(&shape->columns, g_array_unref);
}
