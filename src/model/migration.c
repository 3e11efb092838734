#include "model/migration.h"

#include "model/observations/runs.h"
#include "model/observations/sweep.h"
#include "model/observations/trial.h"

/* In version 1 the second line of an experiment's key was a threshold, and both arms had the
 * metric of the first line. */
static void drop_threshold(char **key)
{
    g_auto(GStrv) lines = g_strsplit(*key, "\n", 3);
    if (g_strv_length(lines) == 3)
        text_printf(key, "%s\n%s\n%s", lines[0], lines[0], lines[2]);
}

static void from_version_1(Record *record)
{
    FOR_EACH (Observation, observation, record->observations)
        if (observation->schema == &trial_schema || observation->schema == &sweep_schema)
            drop_threshold(&observation->key);
    FOR_EACH (Gap, gap, record->gaps)
        if (g_str_equal(gap->kind, trial_schema.name) || g_str_equal(gap->kind, sweep_schema.name))
            drop_threshold(&gap->key);
    runs_reduce_outputs(record);
    record_unify_units(record);
}

void record_migrate(Record *record, int version)
{
    if (version < 2)
        from_version_1(record);
}
