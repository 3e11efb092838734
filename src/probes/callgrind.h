/* Exact counts, from a run under valgrind's callgrind. */
#pragma once

#include "model/observations/counts.h"
#include "probes/workbench.h"

/* Counts one run, children included. `options` (NULL-terminated) are further ones for valgrind. */
Counts *count_subject(Workbench *bench, const Record *record, int subject,
                      const char *const *options, double seconds, GError **error);

/* About how long that takes. */
double counting_seconds(const Record *record, int subject);
