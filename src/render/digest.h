/* The parts of a report that every form shows alike. */
#pragma once

#include "model/report.h"

/* Findings of one outcome that is not a find, with those that share a reason on one line. */
typedef struct {
    const char *label; /* "ruled out", on the first line of that outcome; else "" */
    char *text;
    const Finding *first;
} Aside;

/* An array of Aside: what is inconclusive, then ruled out, then not checked. */
GArray *asides_of(const Report *report);

enum { FEW_FINDINGS = 3 };
/* The confirmed and likely findings (borrowed). `rest`, if given, gets words for those left out. */
GPtrArray *findings_shown(const Report *report, bool everything, char **rest);

/* The machine and versions, in a line. */
char *setting_in_words(const Record *record);
