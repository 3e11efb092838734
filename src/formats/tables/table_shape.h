/* Finds a table among other text, and what each of its columns is for. */
#pragma once

#include "formats/figures.h"
#include "formats/reading.h"

typedef enum {
    COLUMN_IGNORED,
    COLUMN_NAME,      /* tells benchmarks apart */
    COLUMN_PARAMETER, /* so does this, but it is a size or the like */
    COLUMN_VERSION,
    COLUMN_ITERATION,
    COLUMN_FORK,
    COLUMN_UNIT, /* of the values before it */
    COLUMN_VALUE,
} ColumnRole;

typedef struct {
    ColumnRole role;
    char name[96], unit[UNIT_SIZE];
} TableColumn;

typedef struct {
    char separator;
    guint first_row, last_row; /* indexes of lines */
    const char *heading;       /* the line of headings, or NULL */
    GArray *columns;           /* TableColumn; NULL if there is no table */
} TableShape;

/* Tries each of the separators, and keeps the one that gives the most rows. */
TableShape table_shape_find(const Reading *reading, const char *separators);
void table_shape_clear(TableShape *shape);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TableShape, table_shape_clear)

/* A number, perhaps with its unit, and nothing else. */
bool cell_figure(const char *cell, Decimal decimal, PrintedFigure *figure);
/* Such as "", "-" and "n/a". */
bool cell_is_blank(const char *cell);

/* Reads the table that one of these separators gives, if any. */
void table_read(Reading *reading, const char *separators);
