#include "probes/callgrind.h"

static bool observe(Lab *lab, Record *record, int subject, const char *key, double seconds,
                    GError **error)
{
    Counts *counts = count_subject(workbench_of(lab), record, subject,
                                   &(Counting){.options = simulation_options(key)}, seconds, error);
    if (counts)
        record_keep(record, counts, subject, key);
    return counts != NULL;
}

static double cost(const Record *record, int subject, const char *key)
{
    return (*key ? 1.5 : 1) * counting_seconds(record, subject);
}

const Probe probe_counts = {&counts_schema, "counting instructions", false, cost, observe};
