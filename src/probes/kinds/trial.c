#include "inquiry/experiment.h"

#include <math.h>

static bool observe(Lab *lab, Record *record, int subject, const char *key, double seconds,
                    GError **error)
{
    g_auto(Design) design = design_from_key(key);
    Trial *trial = run_trial(lab, record, &design, fmin(seconds / 3, record->budget / 6), error);
    if (trial)
        record_keep(record, trial, subject, key);
    return trial != NULL;
}

static double cost(const Record *record, int subject G_GNUC_UNUSED, const char *key)
{
    g_auto(Design) design = design_from_key(key);
    return trial_seconds(record, &design);
}

const Probe probe_trial = {&trial_schema, "the experiment", false, cost, observe};
