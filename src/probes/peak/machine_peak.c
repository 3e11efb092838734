#include "probes/peak/machine_peak.h"

#include "probes/peak/kernels.h"
#include "probes/peak/team.h"

#include <math.h>
#include <string.h>

/* Adds the best of the kernels in one precision, under a name that every machine has. */
static void add_best(GPtrArray *list, const char *name, const char *suffix, bool allows_mixed,
                     guint place)
{
    const Series *best = NULL;
    FOR_EACH (const Series, series, list)
        if (g_str_has_suffix(series->metric, suffix) &&
            (allows_mixed || !strstr(series->metric, "mixed")) &&
            (!best || series->stated > best->stated))
            best = series;
    if (!best)
        return;
    Series *copy = series_add(list, name, best->unit);
    copy->values = numbers_copy(&best->values);
    copy->stated = best->stated;
    g_ptr_array_insert(list, (int)place, g_ptr_array_steal_index(list, list->len - 1));
}

static void summarise(GPtrArray *list)
{
    add_best(list, "fma-f64", "-f64", false, 0);
    add_best(list, "fma-f32", "-f32", false, 1);
    add_best(list, "mixed-f64", "-f64", true, 2);
    add_best(list, "mixed-f32", "-f32", true, 3);
    for (guint i = list->len; i-- > 0;)
        if (strstr(((const Series *)list->pdata[i])->metric, "-mixed-"))
            g_ptr_array_remove_index(list, i);
}

Peak *machine_peak(bool with_memory, GError **error)
{
    g_auto(Topology) topology = {0};
    if (!topology_load(&topology, error))
        return NULL;
    Peak *peak = object_new(&peak_schema);
    peak->cores = topology.cores;
    peak->threads = topology.threads;
    team_measure(&topology, 1, with_memory, peak->one);
    team_measure(&topology, topology.cores, with_memory, peak->all);
    summarise(peak->one);
    summarise(peak->all);

    int lanes = 1;
    for (const ArithmeticKernel *kernel = arithmetic_kernels; kernel->family; kernel++)
        lanes = kernel->bits == 64 && kernel->is_supported() ? kernel->lanes : lanes;
    double clock = peak_figure(peak->all, "clock");
    text_printf(&peak->basis, "%d core%s x %.2f GHz x %.1f units x %d lanes x 2", peak->cores,
                plural(peak->cores), clock / 1e9,
                peak_figure(peak->all, "fma-f64") / (peak->cores * clock * lanes * 2), lanes);
    return peak;
}
