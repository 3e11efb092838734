/* Times the kernels on several cores at once. */
#pragma once

#include "model/series.h"
#include "probes/host/topology.h"

/* Adds a Series for each kernel, with a value for each of a few rounds and the best as `stated`. */
void team_measure(const Topology *topology, int cores, bool with_memory, GPtrArray *series);
