/* What is measured of every run from outside the process. */
#pragma once

#include <stdbool.h>

typedef enum {
    METRIC_WALL,
    METRIC_CPU,
    METRIC_USER,
    METRIC_SYSTEM,
    METRIC_MEMORY,
    METRIC_MINOR_FAULTS,
    METRIC_MAJOR_FAULTS,
    METRIC_VOLUNTARY_SWITCHES,
    METRIC_INVOLUNTARY_SWITCHES,
    METRIC_DISK_READ,
    METRIC_DISK_WRITTEN,
    METRIC_EXIT_STATUS,
    METRIC_CYCLES, /* from here on they need hardware counters */
    METRIC_INSTRUCTIONS,
    METRIC_BRANCH_MISSES,
    METRIC_CACHE_MISSES,
    METRIC_COUNT,
} Metric;

typedef struct {
    const char *name, *unit;
} MetricName;

extern const MetricName metric_names[METRIC_COUNT];

/* METRIC_COUNT if there is none of that name. */
Metric metric_named(const char *name);

/* Whether it is one of the few that are compared even when another is judged. */
bool is_context_metric(const char *name);
