#include "model/metrics.h"

#include <string.h>

const MetricName metric_names[METRIC_COUNT] = {
    [METRIC_WALL] = {"wall", "s"},
    [METRIC_CPU] = {"cpu", "s"},
    [METRIC_USER] = {"user", "s"},
    [METRIC_SYSTEM] = {"system", "s"},
    [METRIC_MEMORY] = {"memory", "B"},
    [METRIC_MINOR_FAULTS] = {"minor-faults", ""},
    [METRIC_MAJOR_FAULTS] = {"major-faults", ""},
    [METRIC_VOLUNTARY_SWITCHES] = {"voluntary-switches", ""},
    [METRIC_INVOLUNTARY_SWITCHES] = {"involuntary-switches", ""},
    [METRIC_DISK_READ] = {"disk-read", "B"},
    [METRIC_DISK_WRITTEN] = {"disk-written", "B"},
    [METRIC_EXIT_STATUS] = {"exit-status", ""},
    [METRIC_CYCLES] = {"cycles", ""},
    [METRIC_INSTRUCTIONS] = {"instructions", ""},
    [METRIC_BRANCH_MISSES] = {"branch-misses", ""},
    [METRIC_CACHE_MISSES] = {"cache-misses", ""},
};

Metric metric_named(const char *name)
{
    Metric metric = METRIC_WALL;
    while (metric < METRIC_COUNT && strcmp(metric_names[metric].name, name) != 0)
        metric++;
    return metric;
}

bool is_context_metric(const char *name)
{
    Metric metric = metric_named(name);
    return metric == METRIC_WALL || metric == METRIC_CPU || metric == METRIC_MEMORY;
}
