#include "model/observations/sweep.h"

static const Field fields[] = {
    OBSERVATION_FIELDS(Sweep), FIELD(Sweep, values),  FIELD(Sweep, costs),    FIELD(Sweep, best),
    FIELD(Sweep, worst),       FIELD(Sweep, at_best), FIELD(Sweep, at_worst), {0}};

static bool is_sound(const void *object)
{
    const Sweep *sweep = object;
    return sweep->values.count == sweep->costs.count;
}

const Schema sweep_schema = {"sweep", sizeof(Sweep), fields, is_sound};
