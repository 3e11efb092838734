#include "model/observations/start_up.h"

static const Field fields[] = {
    OBSERVATION_FIELDS(StartUp), FIELD(StartUp, seconds), FIELD(StartUp, through_shell), {0}};
const Schema start_up_schema = {"start-up", sizeof(StartUp), fields, NULL};
