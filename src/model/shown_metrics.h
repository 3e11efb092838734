/* The list that --metrics gives, in hyperfine's names. */
#pragma once

#include "base/error.h"
#include "model/record.h"

/* The record's fact that keeps the option's text. */
#define FACT_METRICS "metrics"

typedef struct {
    const char *name;   /* hyperfine's */
    const char *metric; /* of the series */
    const char *unit;   /* the one asked for, else the base unit */
    double scale;       /* base units in one of it */
    bool has_own_unit;
} ShownMetric;

/* Of ShownMetric. */
GArray *shown_metrics_parse(const char *text, GError **error);
/* Those that the record was asked for and has; none without the option. */
GArray *shown_metrics_of(const Record *record) NEVER_NULL;
