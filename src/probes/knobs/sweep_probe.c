#include "inquiry/screen.h"

#include <math.h>

static bool observe(Lab *lab, Record *record, int subject, const char *key, double seconds,
                    GError **error)
{
    g_auto(Design) design = design_from_key(key);
    Sweep *sweep = record_find(record, &sweep_schema, subject, key);
    if (sweep)
        return extend_sweep(lab, record, &design, seconds, sweep, error);
    /* Code has the most values that matter, and several sweeps may still be to come. */
    double share = (g_str_equal(design.base.knob, "code") ? 0.4 : 0.15) /
                   (record->job == JOB_LAYOUT ? record_subject_count(record) : 1);
    sweep = run_sweep(lab, record, &design, fmin(seconds / 1.2, share * record->budget), seconds,
                      error);
    if (sweep)
        record_keep(record, sweep, subject, key);
    return sweep != NULL;
}

static double cost(const Record *record, int subject, const char *key)
{
    g_auto(Design) design = design_from_key(key);
    return sweep_seconds(record, &design, record_find(record, &sweep_schema, subject, key));
}

const Probe probe_sweep = {&sweep_schema, "the sweep", .sequel = 2, .cost = cost,
                           .observe = observe};
