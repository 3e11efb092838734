#include "model/observations/runs.h"

static const Field fields[] = {
    OBSERVATION_FIELDS(Runs),      FIELD(Runs, attempts),      FIELD(Runs, failures),
    FIELD(Runs, timeouts),         FIELD(Runs, first_failure), FIELD(Runs, error_output),
    FIELD(Runs, ignored_status),   FIELD(Runs, left_running),  FIELD(Runs, lingered),
    FIELD(Runs, leftovers_killed), FIELD(Runs, output_start),  FIELD(Runs, output_digest),
    FIELD(Runs, output_varies),    FIELD(Runs, output_size),   {0},
};
const Schema runs_schema = {"runs", sizeof(Runs), fields, NULL};
