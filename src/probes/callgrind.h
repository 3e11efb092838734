/* Exact counts, from a run under valgrind's callgrind. */
#pragma once

#include "formats/callgrind.h"
#include "probes/workbench.h"

/* All of it is optional. */
typedef struct {
    const char *const *options; /* further ones for valgrind; NULL-terminated */
    const Twist *twist;         /* with no wrapper of its own */
    void (*on_part)(void *data,
                    int part); /* before each file: 1 and up for dumps, 0 for the last */
    InstructionSink *on_instruction;
    void *data;
} Counting;

/* Counts one run, children included. */
Counts *count_subject(Workbench *bench, const Record *record, int subject, const Counting *counting,
                      double seconds, GError **error);

/* About how long that takes. */
double counting_seconds(const Record *record, int subject);

bool valgrind_is_there(GError **error);
/* For Counts with that key. */
const char *const *simulation_options(const char *key);
