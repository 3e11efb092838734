/* What ran between the timer calls behind each figure that a program prints. */
#pragma once

#include "model/observation.h"

#define REGION_PROFILE "timers" /* the key of the Profile that was taken in the same runs */

typedef struct {
    const Schema *schema;
    char *metric;
    bool is_matched; /* its length is the figure printed, as opposed to a guess from the order */

    /* One for each run, summed over its intervals. */
    Numbers seconds, cpu, system, faults, new_bytes;
    Numbers claimed; /* for a rate: it times the length that the program saw, in base units */

    /* One for each interval, in seconds from the start of its run. */
    Indexes runs;
    Numbers starts, ends;
    Indexes ordinals; /* of the calls that open and close each interval of the first run */

    /* Where the first interval's timers are called; "" and 0 where not known. */
    char *function, *file, *image;
    int first_line, last_line;
    char *source; /* the lines between them */
} Span;

typedef struct {
    OBSERVATION_MEMBERS;
    GPtrArray *spans;
} Region;

extern const Schema span_schema, region_schema;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Region, object_free)

/* NULL if `region` is, or lacks it. */
Span *region_span(const Region *region, const char *metric);
