#include "model/observations/rerun.h"

static const Field fields[] = {
    OBSERVATION_FIELDS(Rerun), LIST_FIELD(Rerun, iterations, &series_schema), {0}};
const Schema rerun_schema = {"rerun", sizeof(Rerun), fields, NULL};
