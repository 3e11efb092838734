#pragma once

#include "analysis/blame/cost_graph.h"

/* How much of the growth in `time` the growth in `work` accounts for, function by function, if an
 * instruction takes no longer than its like did before. NaN if a graph is NULL, or they do not name
 * the same functions. Unless `is_own`, `work` also holds code that ran outside of `time`. */
double work_share_by_function(const CostGraph *time, const CostGraph *work, bool is_own);
