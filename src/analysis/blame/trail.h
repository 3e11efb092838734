/* Follows a growth in cost down the calls, to where it lands. */
#pragma once

#include "analysis/blame/cost_graph.h"

/* A list of Node, outermost first. It is empty if no function holds a clear part of the growth. */
GPtrArray *trail_of_growth(const CostGraph *graph);

/* The nodes whose own cost changed most, up or down, largest first. */
GPtrArray *largest_changes(const CostGraph *graph, guint most);
