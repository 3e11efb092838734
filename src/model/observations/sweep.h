/* One subject at many values of a knob. The key is the Design. */
#pragma once

#include "model/observation.h"

typedef struct {
    OBSERVATION_MEMBERS;
    Indexes values; /* ascending */
    Numbers costs;  /* of each, over that of the quicker runs made at about the same time */

    /* Screening picks these two, and fresh pairs then measure them, free of that choice. */
    int best, worst;
    Numbers at_best, at_worst;
} Sweep;

extern const Schema sweep_schema;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sweep, object_free)
