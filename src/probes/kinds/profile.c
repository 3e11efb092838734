#include "probes/sampling.h"

#include <math.h>

static const double LONGEST_SECONDS = 2.5;

static bool observe(Lab *lab, Record *record, int subject, const char *key, double seconds,
                    GError **error)
{
    double allowed = CLAMP(seconds / 5, 0.3, LONGEST_SECONDS);
    Profile *profile =
        sample_subject(workbench_of(lab), record, subject, &(Twist){0}, allowed, error);
    if (profile)
        record_keep(record, profile, subject, key);
    return profile != NULL;
}

static double cost(const Record *record, int subject, const char *key G_GNUC_UNUSED)
{
    return fmax(0.3, record_typical(record, subject, "wall"));
}

const Probe probe_profile = {&profile_schema, "sampling call stacks", true, cost, observe};
