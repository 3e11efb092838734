/* How a command's timed runs ended, and what they printed. */
#pragma once

#include "model/observation.h"

typedef struct {
    OBSERVATION_MEMBERS;
    int attempts, failures, timeouts;
    char *first_failure; /* "run 7 exited with status 1" */
    char *error_output;  /* the last lines of the last run that failed */
    int ignored_status;  /* what every counted run exited with under a bare -i; usually 0 */

    int left_running; /* runs after which something went on */
    double lingered;  /* the longest that it did, in seconds */
    bool leftovers_killed;

    /* With times and rates taken out. The digest is "" if the output was not captured. */
    char *output_start, *output_digest;
    bool output_varies;
    double output_size; /* in bytes */
} Runs;

extern const Schema runs_schema;
