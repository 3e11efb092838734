#include "launcher/clock.h"
#include "model/observations/code.h"
#include "probes/run/workbench.h"
#include "probes/sample/code_reader.h"

#include <math.h>

static const double LEAST_SECONDS = 0.25;

static bool observe(Lab *lab, Record *record, int subject, const char *key, double seconds,
                    GError **error)
{
    if (!record_find(record, &profile_schema, subject, ""))
        return FAIL(error, "there is no profile to say which code is hot");
    /* `seconds` is all that is left, for the other subjects and for later probes too. */
    double share = fmax(LEAST_SECONDS, seconds / (2 * record_subject_count(record)));
    Code *code =
        code_read(workbench_of(lab)->images, record, subject, monotonic_seconds() + share, error);
    if (code)
        record_keep(record, code, subject, key);
    return code != NULL;
}

static double cost(const Record *record G_GNUC_UNUSED, int subject G_GNUC_UNUSED,
                   const char *key G_GNUC_UNUSED)
{
    return 0.1;
}

const Probe probe_code = {&code_schema, "reading machine code", .essential = true, .cost = cost,
                          .observe = observe};
