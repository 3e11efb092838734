/* Where control can go in a Listing. Places are indexes of its statements. */
#pragma once

#include "model/observations/listing.h"

/* The place that a jump or branch goes to within the function, or -1. */
int jump_place(const Listing *listing, int place);

/* A flag for each statement that can be reached from `start`. With `stops_at_timers`, a timer call
 * is reached but not passed. A computed jump is taken to reach every place that no other can. */
bool *reachable_from(const Listing *listing, int start, bool stops_at_timers);

/* If that statement starts an OpenMP region, the address of its body; else NaN. */
double outlined_body(const Listing *listing, int place);

/* Whether it is a backward jump to a place from which it can be reached again. */
bool closes_loop(const Listing *listing, int place, bool stops_at_timers);
