/* The cells of a table's row. */
#pragma once

#include <glib.h>

/* Stand-ins for separators that are no one character. */
enum { WIDE_GAPS = 1, ANY_GAPS = 2 };

/* Trimmed, and unquoted as CSV quotes them. Empty cells at the end are dropped. */
GPtrArray *cells_split(const char *line, char separator);

/* "" past the end. */
/* The row that starts at `line`, which is moved on if a quoted cell holds line breaks. */
char *cells_take_row(const GPtrArray *lines, char separator, guint *line);
const char *cell_at(const GPtrArray *cells, int column);
/* The column with that heading, in any letter case, or -1. */
int cells_find(const GPtrArray *cells, const char *heading);
