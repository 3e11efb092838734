#include "model/observations/trial.h"

static const Field fields[] = {OBSERVATION_FIELDS(Trial),  FIELD(Trial, base),
                               FIELD(Trial, other),        FIELD(Trial, base_faults),
                               FIELD(Trial, other_faults), FIELD(Trial, base_reads),
                               FIELD(Trial, other_reads),  {0}};
const Schema trial_schema = {"trial", sizeof(Trial), fields, NULL};
