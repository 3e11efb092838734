/* Fake commands that print figures, and files of results that were never written. */
#pragma once

#include "support/observations.h"

/* A line such as "sort: 12.345 ms". A list of them ends with {0}. */
typedef struct {
    const char *label;
    double ms[3];  /* for each command; 0 if it leaves the line out */
    bool has_rate; /* the line also gives the rate that follows from the time */
    bool is_fixed; /* it has no noise */
} FakeFigure;

/* The lab borrows the list. */
FakeLab fake_lab_printing(guint32 seed, const FakeFigure *figures);
/* As `benchwhy explain` times that many commands. */
Record *record_of_figures(int commands, const FakeFigure *figures) NEVER_NULL;
