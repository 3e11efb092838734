/* A record's tallies, as a grid of tests by builds, and what each row's change could cost. */
#pragma once

#include "model/observations/tally.h"

typedef struct {
    GPtrArray *cells;  /* Tally or NULL, test by test */
    GPtrArray *builds; /* the first Tally of each */
    int tests;
    bool is_relative;
    double margin;
} Sheet;

/* It has no tests if the record has no tallies. bench.pl's average counts as a test only where it
 * is all that was given. */
Sheet sheet_of(const Record *record);
void sheet_clear(Sheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)

const Tally *sheet_cell(const Sheet *sheet, int test, int build);
const Tally *sheet_build(const Sheet *sheet, int build) NEVER_NULL;

typedef enum {
    SWING_ABSENT, /* the row was not counted */
    SWING_STEADY,
    SWING_CHEAP,   /* it moves, but could cost less than the margin */
    SWING_NOISE,   /* it moves no more than layout alone moves it */
    SWING_UNCLEAR, /* it moves more than that, and only percentages are known */
    SWING_MATTERS,
} Weight;

typedef struct {
    int row, from, to; /* the last two are builds */
    double ratio;      /* of the sums, each test weighted by its own instructions */
    double cost;       /* as a share of the whole; NaN if only percentages are known */
    Weight weight;
    int test; /* in which it could cost most */
    bool is_floor_measured;
} Swing;

Swing swing_between(const Sheet *sheet, int row, int from, int to);
/* The weightiest change from the first build. */
Swing largest_swing(const Sheet *sheet, int row);
/* The step between neighbouring builds that brought most of that change. */
Swing step_behind(const Sheet *sheet, Swing swing);
