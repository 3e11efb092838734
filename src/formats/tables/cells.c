#include "formats/tables/cells.h"

#include "base/arrays.h"
#include "base/text.h"
#include "formats/lines.h"

#include <string.h>

enum { MOST_LINES_IN_ROW = 8 };

static bool ends_cell(const char *at, char separator)
{
    if (separator == ANY_GAPS)
        return !*at || *at == ' ' || *at == '\t';
    if (separator == WIDE_GAPS)
        return !*at || *at == '\t' || (at[0] == ' ' && at[1] == ' ');
    return !*at || *at == separator;
}

static const char *take_quoted(const char *at, GString *cell)
{
    for (at++; *at && (at[0] != '"' || at[1] == '"'); at++) {
        at += *at == '"';
        g_string_append_c(cell, *at);
    }
    return at + (*at != '\0');
}

GPtrArray *cells_split(const char *line, char separator)
{
    GPtrArray *cells = texts_new();
    bool by_gaps = separator == WIDE_GAPS || separator == ANY_GAPS;
    const char *at = separator == '\t' ? line : skip_blanks(line);
    at += separator == '|' && *at == '|';
    g_autoptr(GString) cell = g_string_new("");
    while (*at && cells->len < MOST_COLUMNS) {
        g_string_truncate(cell, 0);
        at += strspn(at, " ");
        if (*at == '"')
            at = take_quoted(at, cell);
        for (; !ends_cell(at, separator); at++)
            g_string_append_c(cell, *at);
        g_ptr_array_add(cells, g_strstrip(g_strdup(cell->str)));
        at = by_gaps ? skip_blanks(at) : at + (*at != '\0');
    }
    if (at[strspn(at, (const char[]){separator, ' ', '\0'})])
        g_ptr_array_add(cells, g_strdup(at));
    while (cells->len > 0 && !*cell_at(cells, (int)cells->len - 1))
        g_ptr_array_remove_index(cells, cells->len - 1);
    return cells;
}

bool cells_make_row(const GPtrArray *cells, const char *line, char separator)
{
    return cells->len > 1 || (cells->len == 1 && line[strlen(line) - 1] == separator);
}

static bool leaves_quote_open(const char *line, char separator)
{
    bool is_open = false;
    for (const char *at = line; (at = strchr(at, '"')); at++)
        if (is_open || at == line || at[-1] == separator || at[-1] == '"')
            is_open = !is_open;
    return is_open;
}

char *cells_take_row(const GPtrArray *lines, char separator, guint *line)
{
    g_autoptr(GString) row = g_string_new(lines->pdata[*line]);
    guint last = *line;
    while (leaves_quote_open(row->str, separator)) {
        if (++last >= MIN(lines->len, *line + MOST_LINES_IN_ROW))
            return g_strdup(lines->pdata[*line]);
        g_string_append_printf(row, " %s", (const char *)lines->pdata[last]);
    }
    *line = last;
    return g_string_free(g_steal_pointer(&row), false);
}

const char *cell_at(const GPtrArray *cells, int column)
{
    return column >= 0 && column < (int)cells->len ? cells->pdata[column] : "";
}

int cells_find(const GPtrArray *cells, const char *heading)
{
    FOR_EACH (const char, cell, cells)
        if (g_ascii_strcasecmp(cell, heading) == 0)
            return (int)cell_index;
    return -1;
}
