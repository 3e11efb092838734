/* Exact counts, from a run under valgrind. */
#pragma once

#include "formats/profiles/callgrind.h"
#include "probes/run/workbench.h"

/* All of it is optional. */
typedef struct {
    const char *const *options; /* further ones for valgrind; NULL-terminated */
    const RunVariant *variant;  /* with no wrapper of its own; `after_sampling` sees the run */
    /* Before each file; `part` is 1 and up for dumps, and 0 for the last. It may add to `sums` the
     * Counts that this file belongs to, besides the whole. */
    void (*on_part)(void *data, int process, int part, GPtrArray *sums);
    InstructionSink *on_instruction;
    void *data;
    bool is_flat; /* by cachegrind, which follows no calls and makes no dumps, in half the time */
} Counting;

/* Counts one run, children included. It fails with ERROR_OUT_OF_TIME after `seconds`. */
Counts *count_subject(Workbench *bench, const Record *record, int subject, const Counting *counting,
                      double seconds, GError **error);
/* About how long that takes, for Counts with that key. */
double counting_seconds(const Record *record, int subject, const char *key, bool is_flat);
bool valgrind_is_there(GError **error);
/* For Counts with that key. */
const char *const *simulation_options(const char *key);
