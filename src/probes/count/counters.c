#include "probes/count/counters.h"

#include <linux/perf_event.h>
#include <math.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { UNIT_SHIFT = 32 }; /* PERF_PMU_TYPE_SHIFT, which older headers lack */
static const double LEAST_COVERAGE = 0.5, WHOLE_COVERAGE = 0.99;

/* In the order of the metrics from METRIC_CYCLES. */
static const uint64_t events[LAUNCH_COUNTERS] = {
    PERF_COUNT_HW_CPU_CYCLES, PERF_COUNT_HW_INSTRUCTIONS, PERF_COUNT_HW_BRANCH_MISSES,
    PERF_COUNT_HW_CACHE_MISSES};

/* Its type, or 0. On Intel and on Arm, a unit of cores is one that lists its `cpus`. */
static uint64_t core_unit_type(const char *folder, const char *name)
{
    g_autofree char *cpus = g_build_filename(folder, name, "cpus", NULL);
    g_autofree char *path = g_build_filename(folder, name, "type", NULL);
    g_autofree char *type = NULL;
    return access(cpus, F_OK) == 0 && g_file_get_contents(path, &type, NULL, NULL)
               ? g_ascii_strtoull(type, NULL, 10)
               : 0;
}

CounterSet counters_of_cores(const char *folder)
{
    uint64_t types[LAUNCH_CORE_UNITS] = {0};
    uint32_t found = 0;
    g_autoptr(GDir) units = g_dir_open(folder, 0, NULL);
    for (const char *name; units && found < LAUNCH_CORE_UNITS && (name = g_dir_read_name(units));) {
        types[found] = core_unit_type(folder, name);
        found += types[found] != 0;
    }
    /* A lone unit goes unnamed, which every kernel understands. */
    CounterSet set = {.units = MAX(1, found)};
    for (int event = 0; event < LAUNCH_COUNTERS; event++)
        for (uint32_t unit = 0; unit < set.units; unit++)
            set.configs[event][unit] = events[event] | (found > 1 ? types[unit] << UNIT_SHIFT : 0);
    return set;
}

bool counters_can_open(const CounterSet *set)
{
    struct perf_event_attr attributes = {.size = sizeof attributes,
                                         .type = PERF_TYPE_HARDWARE,
                                         .config = set->configs[1][0],
                                         .disabled = 1,
                                         .exclude_kernel = 1,
                                         .exclude_hv = 1};
    int counter = (int)syscall(SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
    return counter >= 0 && close(counter) == 0;
}

double counter_value(const CounterReading *readings, size_t units)
{
    /* Each unit's counter is enabled for the whole run, and running for its own part of it. */
    double value = 0, running = 0, enabled = 0, needed = LEAST_COVERAGE;
    for (size_t unit = 0; unit < units; unit++) {
        value += (double)readings[unit].value;
        running += (double)readings[unit].running;
        enabled = fmax(enabled, (double)readings[unit].enabled);
        /* One kind of core says nothing of the rate on another. */
        if (readings[unit].running == 0)
            needed = WHOLE_COVERAGE;
    }
    if (running == 0 || running < needed * enabled)
        return NAN;
    return round(value * fmax(1, enabled / running));
}
