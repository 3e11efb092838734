/* Which request to serve next, with the time that is left. */
#pragma once

#include "inquiry/lab.h"
#include "model/request.h"

typedef struct {
    const Request *request;
    const Probe *probe; /* NULL if none gives what is asked for */
    double cost;        /* for all the request's subjects: half an answer is no use */
} Move;

typedef struct {
    double left;          /* of the budget */
    double for_essential; /* the same, with the grace that essential probes get */
} TimeLeft;

/* The move with most worth for its cost, among those that leave time for the worthiest. NULL if
 * none fits. `seconds` is how long it may take. */
const Move *choose_move(const GArray *moves, TimeLeft time, double *seconds);
