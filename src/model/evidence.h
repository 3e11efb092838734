/* What a finding shows. There are few kinds, so a new rule never touches a renderer. */
#pragma once

#include "model/object.h"

typedef enum {
    EVIDENCE_NOTE,
    EVIDENCE_TABLE,
    EVIDENCE_PLOT,
    EVIDENCE_LISTING,
    EVIDENCE_FLAMES
} EvidenceKind;

typedef struct {
    const Schema *schema;
    EvidenceKind kind;
    char *caption; /* the whole of a note */

    int columns;      /* of a table */
    GPtrArray *cells; /* a table row by row, headings first; or a listing line by line */

    int brief_rows; /* how many rows a short report shows; 0 for all */

    Numbers marks;              /* places along a plot, with their names in `cells` */
    Numbers xs, ys;             /* of a plot; without xs, the points are evenly spaced */
    Numbers guide_xs, guide_ys; /* a line to hold them against */
    bool is_logarithmic;        /* on both axes; a terminal shows only its caption */
    char *unit;                 /* of ys */
    /* Flames are boxes: `cells` has their names, `xs` and `ys` their starts and widths, `marks`
     * their depths, and `guide_ys` the part of each that is new. A terminal leaves them out. */
} Evidence;

extern const Schema evidence_schema;

/* Appends to a list of evidence; the format gives the caption, which may be empty. */
Evidence *evidence_add(GPtrArray *list, EvidenceKind kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4) NEVER_NULL;

/* Adds a row of texts. The first row gives the headings, and so the number of columns. */
void evidence_row(Evidence *table, const char *first, ...) G_GNUC_NULL_TERMINATED;

/* A plot of values in order. A long series is reduced to the medians of blocks. */
Evidence *evidence_plot(GPtrArray *list, const Numbers *values, const char *unit,
                        const char *caption) NEVER_NULL;
/* `x` is a place in the values as they were given. */
void evidence_mark(Evidence *plot, double x, const char *name);
