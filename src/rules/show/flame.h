#pragma once

#include "analysis/blame/attribution.h"
#include "model/evidence.h"

/* Adds a flame graph of the slow side's stacks, each with how much of it is new. */
void show_flames(GPtrArray *evidence, const Attribution *attribution);
