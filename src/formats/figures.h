/* Finds the figures in a line of free text: a number with a unit after it or in its label. */
#pragma once

#include "base/numerals.h"
#include "base/units.h"

enum { UNIT_SIZE = 40 };

typedef struct {
    const char *label_end; /* the text before this, back to the previous figure, is its label */
    const char *start;     /* of the number */
    const char *end;       /* of the number and its unit */
    Numeral numeral;
    char unit[UNIT_SIZE];
    Dimension dimension;
} PrintedFigure;

/* The next time or rate at or after `from`, which is the start of a line or the end of a figure.
 * With `any_unit`, sizes and counts such as "12 MB" and "30 cycles" are figures too. */
bool figure_find(const char *from, Decimal decimal, bool any_unit, PrintedFigure *figure);

/* Reads a figure that starts exactly at `text`. */
bool figure_at(const char *text, Decimal decimal, bool any_unit, PrintedFigure *figure);

/* Where a label ends in its unit, as "Time (ms)", "elapsed_s" and "Requests/sec" do: copies the
 * unit and returns the end of the rest. Otherwise NULL. */
const char *unit_in_label(const char *label, const char *end, char unit[UNIT_SIZE]);
