#include "rules/blame/samples.h"

#include "model/series.h"

#include <math.h>

enum { FEWEST_SAMPLES = 30 };

/* When the first figure after `time` was printed in that run, among those of one series. */
static double next_arrival(const Series *series, int run, double time)
{
    double next = INFINITY;
    for (size_t i = 0; i < MIN(series->arrivals.count, series->forks.count); i++)
        if (series->forks.at[i] / FORKS_IN_RUN == run && series->arrivals.at[i] >= time)
            next = fmin(next, series->arrivals.at[i]);
    return next;
}

static bool leads_to(const Profile *profile, const Series *figure, size_t sample)
{
    /* Lines that were written together are read together, give or take this. */
    const double moment = 0.002;
    int run = profile->sample_runs.at[sample];
    double time = profile->sample_times.at[sample], own = next_arrival(figure, run, time);
    FOR_EACH (const Series, other, profile->figures)
        if (other != figure && next_arrival(other, run, time) < own - moment)
            return false;
    return isfinite(own);
}

Indexes samples_behind(const Profile *profile, const char *metric)
{
    const Series *figure = series_find(profile->figures, metric);
    Indexes samples = {0};
    for (size_t i = 0; figure && profile->figures->len > 1 && i < profile->sample_frames.count; i++)
        if (leads_to(profile, figure, i))
            indexes_add(&samples, (int)i);
    if (samples.count >= FEWEST_SAMPLES)
        return samples;
    indexes_clear(&samples);
    for (size_t i = 0; i < profile->sample_frames.count; i++)
        indexes_add(&samples, (int)i);
    return samples;
}

int busiest_line(const Profile *profile, const char *function)
{
    g_autoptr(GHashTable) hits = g_hash_table_new(NULL, NULL);
    int best = 0, most = 0;
    for (size_t i = 0; i < profile->sample_frames.count; i++) {
        int frame = profile->sample_frames.at[i];
        while (frame != NO_CALLER &&
               !g_str_equal(profile_function_of(profile, frame)->name, function))
            frame = profile->frame_callers.at[frame];
        int line = frame == NO_CALLER ? 0 : profile->frame_lines.at[frame];
        int count = GPOINTER_TO_INT(g_hash_table_lookup(hits, GINT_TO_POINTER(line))) + 1;
        g_hash_table_insert(hits, GINT_TO_POINTER(line), GINT_TO_POINTER(count));
        if (line > 0 && count > most) {
            most = count;
            best = line;
        }
    }
    return best;
}

static int by_share(const void *a, const void *b)
{
    return order_of(((const HotFunction *)b)->share, ((const HotFunction *)a)->share);
}

GArray *hot_functions(const Profile *profile)
{
    GArray *hot = g_array_new(false, false, sizeof(HotFunction));
    FOR_EACH (const Function, function, profile->functions)
        g_array_append_val(hot, ((HotFunction){function, 0}));
    size_t count = profile->sample_frames.count;
    for (size_t i = 0; i < count; i++) {
        int frame = profile->sample_frames.at[i];
        while (*profile_function_of(profile, frame)->host &&
               profile->frame_callers.at[frame] != NO_CALLER)
            frame = profile->frame_callers.at[frame];
        g_array_index(hot, HotFunction, profile->frame_functions.at[frame]).share +=
            1 / (double)count;
    }
    g_array_sort(hot, by_share);
    while (hot->len > 0 && g_array_index(hot, HotFunction, hot->len - 1).share == 0)
        g_array_set_size(hot, hot->len - 1);
    return hot;
}

const Function *hottest_function(const Profile *profile)
{
    g_autoptr(GArray) hot = hot_functions(profile);
    for (guint i = 0; i < hot->len; i++)
        if (g_array_index(hot, HotFunction, i).function->kind != CODE_KERNEL)
            return g_array_index(hot, HotFunction, i).function;
    return NULL;
}
