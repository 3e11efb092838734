#include "probes/sampling.h"
#include "probes/timer_log.h"

#include <math.h>

typedef struct {
    Workbench *bench;
    TimerLog *log;
    Region *region;
    int runs, most_calls;
} Watch;

static void harvest(void *data, const Run *run)
{
    Watch *watch = data;
    watch->most_calls = MAX(watch->most_calls, watch->log->count);
    timer_log_harvest(watch->log, watch->bench, run, watch->runs++, watch->region);
}

static bool observe(Lab *lab, Record *record, int subject, const char *key, double seconds,
                    GError **error)
{
    g_auto(Turning) turning = turning_new();
    g_autoptr(TimerLog) log = timer_log_open(workbench_of(lab), &turning, error);
    if (!log)
        return false;
    g_autoptr(Region) region = object_new(&region_schema);
    Watch watch = {workbench_of(lab), log, region, 0, 0};
    turning.twist.after_sampling = harvest;
    turning.twist.data = &watch;
    g_autoptr(GError) failure = NULL;
    g_autoptr(Profile) profile = sample_subject(watch.bench, record, subject, &turning.twist,
                                                CLAMP(seconds / 10, 0.3, 1.5), &failure);
    if (failure && (watch.runs == 0 || error_is(failure, ERROR_INTERRUPTED))) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    if (watch.most_calls < 2)
        return FAIL(error, "no timer calls were seen: the program is static, or times itself by "
                           "rdtsc or raw system calls");
    if (region->spans->len == 0)
        return FAIL(error, "none of its %d timer calls could be matched to what it prints",
                    watch.most_calls);
    if (profile)
        record_keep(record, g_steal_pointer(&profile), subject, REGION_PROFILE);
    record_keep(record, g_steal_pointer(&region), subject, key);
    return true;
}

static double cost(const Record *record, int subject, const char *key G_GNUC_UNUSED)
{
    return fmax(0.3, record_typical(record, subject, "wall"));
}

const Probe probe_region = {&region_schema, "watching the timer calls", false, cost, observe};
