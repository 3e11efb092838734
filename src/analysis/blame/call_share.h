/* What counts of calls can say where instructions were not counted. */
#pragma once

#include "analysis/blame/builds.h"
#include "model/observations/calls.h"

/* Enters the counts in a graph of time, for each function that both sides can vouch for. Returns
 * how much of the growth the extra calls account for, if a call takes no longer than it did before.
 * That is a lower bound on more work: a longer loop makes no more calls. */
double call_share_of(CostGraph *time, const Calls *const calls[SIDES],
                     const Code *const code[SIDES]);
