#include "probes/host/topology.h"

#include <hwloc.h>

static hwloc_obj_type_t core_type(hwloc_topology_t hwloc)
{
    return hwloc_get_nbobjs_by_type(hwloc, HWLOC_OBJ_CORE) > 0 ? HWLOC_OBJ_CORE : HWLOC_OBJ_PU;
}

bool topology_load(Topology *topology, GError **error)
{
    hwloc_topology_t hwloc = NULL;
    if (hwloc_topology_init(&hwloc) != 0)
        return FAIL(error, "cannot find out what cores this machine has");
    topology->hwloc = hwloc;
    if (hwloc_topology_load(hwloc) != 0)
        return FAIL(error, "cannot find out what cores this machine has");
    hwloc_cpuset_t ours = hwloc_bitmap_alloc();
    if (hwloc_get_cpubind(hwloc, ours, HWLOC_CPUBIND_PROCESS) == 0)
        hwloc_topology_restrict(hwloc, ours, 0);
    hwloc_bitmap_free(ours);

    topology->cores = hwloc_get_nbobjs_by_type(hwloc, core_type(hwloc));
    topology->threads = hwloc_get_nbobjs_by_type(hwloc, HWLOC_OBJ_PU);
    static const hwloc_obj_type_t levels[CACHE_LEVELS] = {HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE,
                                                          HWLOC_OBJ_L3CACHE};
    for (int level = 0; level < CACHE_LEVELS; level++) {
        hwloc_obj_t cache = hwloc_get_obj_by_type(hwloc, levels[level], 0);
        topology->cache_bytes[level] = cache ? (double)cache->attr->cache.size : 0;
        topology->sharers[level] = cache ? MAX(1, hwloc_get_nbobjs_inside_cpuset_by_type(
                                                      hwloc, cache->cpuset, core_type(hwloc)))
                                         : 1;
    }
    return true;
}

void topology_clear(Topology *topology)
{
    g_clear_pointer(&topology->hwloc, hwloc_topology_destroy);
}

void topology_bind(const Topology *topology, int core)
{
    hwloc_obj_t place =
        hwloc_get_obj_by_type(topology->hwloc, core_type(topology->hwloc), (unsigned)core);
    if (place)
        hwloc_set_cpubind(topology->hwloc, place->cpuset, HWLOC_CPUBIND_THREAD);
}
