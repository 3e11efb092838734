/* Works out which pairs of a program's timer calls lie behind a figure that it printed. */
#pragma once

#include "model/series.h"

typedef struct {
    Indexes calls; /* opening and closing each interval, as places in `readings` */
    bool is_matched;
} Intervals;

/* `readings` are what one thread read from one clock, in seconds. `figures` are all the Series that
 * the run printed. There are no calls if nothing fits. */
Intervals intervals_behind(const Numbers *readings, const GPtrArray *figures, const Series *figure);
void intervals_clear(Intervals *intervals);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Intervals, intervals_clear)
