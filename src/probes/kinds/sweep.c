#include "inquiry/screen.h"

#include <math.h>

static bool observe(Lab *lab, Record *record, int subject, const char *key, double seconds,
                    GError **error)
{
    g_auto(Design) design = design_from_key(key);
    /* Code has the most values that matter, and several sweeps may still be to come. */
    double share = (g_str_equal(design.base.knob, "code") ? 0.4 : 0.2) /
                   (record->job == JOB_LAYOUT ? record_subject_count(record) : 1);
    Sweep *sweep =
        run_sweep(lab, record, &design, fmin(0.8 * seconds, share * record->budget), error);
    if (sweep)
        record_keep(record, sweep, subject, key);
    return sweep != NULL;
}

static double cost(const Record *record, int subject G_GNUC_UNUSED, const char *key)
{
    g_auto(Design) design = design_from_key(key);
    return sweep_seconds(record, &design);
}

const Probe probe_sweep = {&sweep_schema, "the sweep", false, cost, observe};
