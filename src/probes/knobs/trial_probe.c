#include "inquiry/experiment.h"

#include <math.h>

static bool observe(Lab *lab, Record *record, int subject G_GNUC_UNUSED, const char *key,
                    double seconds, GError **error)
{
    g_auto(Design) design = design_from_key(key);
    return run_trial(lab, record, &design, seconds, error);
}

static double cost(const Record *record, int subject, const char *key)
{
    g_auto(Design) design = design_from_key(key);
    const Trial *known = record_find(record, &trial_schema, subject, key);
    return batch_seconds(record, &design, known ? known->base.count : 0);
}

const Probe probe_trial = {&trial_schema, "the experiment", .can_be_cut = true,
                           .sequel = 2,   .cost = cost,     .observe = observe};
