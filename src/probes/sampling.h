/* Profiles a subject, by whichever sampler the machine allows. */
#pragma once

#include "model/observations/profile.h"
#include "probes/workbench.h"

/* Samples runs with that twist until there are enough samples or `seconds` have passed; always at
 * least one run. */
Profile *sample_subject(Workbench *bench, const Record *record, int subject, const Twist *twist,
                        double seconds, GError **error);
