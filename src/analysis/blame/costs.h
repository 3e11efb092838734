/* Fills one side of a CostGraph. */
#pragma once

#include "analysis/blame/cost_graph.h"
#include "analysis/blame/samples.h"
#include "model/observations/counts.h"

/* Shares `seconds` among those samples. */
void costs_from_samples(CostGraph *graph, Side side, const Excerpt *excerpt, double seconds);
/* Time in the kernel that the sampler could not see. */
void costs_from_kernel(CostGraph *graph, Side side, double seconds);
/* Each count is divided by `operations`. */
void costs_from_counts(CostGraph *graph, Side side, const Counts *counts, size_t event,
                       double operations);
