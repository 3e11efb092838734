/* The stretches of a function that lie between two timer calls. */
#pragma once

#include "analysis/listing/flow_graph.h"

typedef struct {
    int opening, closing; /* places of timer calls */
    bool *holds;          /* for each statement */
} TimedStretch;

/* An array of TimedStretch. Timer calls pair off in the order in which control reaches them. */
GArray *timed_stretches(const Listing *listing);
