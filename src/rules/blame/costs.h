/* Fills one side of a CostGraph. */
#pragma once

#include "model/observations/counts.h"
#include "rules/blame/cost_graph.h"

/* Shares `seconds` among these samples, which are indexes into the profile's. */
void costs_from_samples(CostGraph *graph, Side side, const Profile *profile, const Indexes *samples,
                        double seconds);
/* Time in the kernel that the sampler could not see. */
void costs_from_kernel(CostGraph *graph, Side side, double seconds);
void costs_from_counts(CostGraph *graph, Side side, const Counts *counts, size_t event);
