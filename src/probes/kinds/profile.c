#include "preload/knobs.h"
#include "probes/jit_options.h"
#include "probes/knob.h"
#include "probes/sampling.h"

#include <math.h>

static const double LONGEST_SECONDS = 2.5;

static bool observe(Lab *lab, Record *record, int subject, const char *key, double seconds,
                    GError **error)
{
    Workbench *bench = workbench_of(lab);
    g_autofree char *folder = workbench_scratch_path(bench, ".", error);
    if (!folder)
        return false;
    g_auto(Turning) turning = turning_new();
    g_autoptr(JitNames) jit = turning.twist.jit = jit_names_new(folder);
    jit_options_add(workbench_program(bench, subject), folder, turning.variables);
    /* Iterations can be matched to samples only if each line comes out as it is printed. */
    if (record_subject(record, subject)->iterations->len > 0) {
        texts_add(turning.variables, LINES_VARIABLE "=1");
        texts_add(turning.variables, "PYTHONUNBUFFERED=1");
        turning.twist.preloads = true;
    }
    SamplingTime time = {CLAMP(seconds / 5, 0.3, LONGEST_SECONDS),
                         CLAMP(seconds / 3, 0.6, LONGEST_SECONDS)};
    Profile *profile = sample_subject_for(bench, record, subject, &turning.twist, time, error);
    if (!profile)
        return false;
    warn_of_missing_samples(record, subject, profile);
    record_keep(record, profile, subject, key);
    Timeline *timeline = jit_names_take_timeline(jit);
    if (timeline)
        record_keep(record, timeline, subject, "");
    return true;
}

static double cost(const Record *record, int subject, const char *key G_GNUC_UNUSED)
{
    return fmax(0.3, record_typical(record, subject, "wall"));
}

const Probe probe_profile = {&profile_schema, "sampling call stacks", true, cost, observe};
