/* The cores that we may use, and their caches. */
#pragma once

#include "base/error.h"

enum { CACHE_LEVELS = 3 };

typedef struct {
    void *hwloc;
    int cores, threads;
    double cache_bytes[CACHE_LEVELS]; /* of one cache; 0 if there is none */
    int sharers[CACHE_LEVELS];        /* cores that share it */
} Topology;

bool topology_load(Topology *topology, GError **error);
void topology_clear(Topology *topology);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Topology, topology_clear)

/* Keeps the calling thread on that core, if the system allows. */
void topology_bind(const Topology *topology, int core);
