/* HotSpot's -XX:+LogCompilation and its log of collections. They come out of order, cut off, and
 * with fragments that are no XML, so they are taken a line at a time. */
#pragma once

#include "model/observations/timeline.h"

#include <stdint.h>

typedef struct HotspotLog HotspotLog;

/* `epoch` is when the run began, in seconds since 1970; NaN counts from the JVM's own start. */
HotspotLog *hotspot_log_new(Timeline *timeline, double epoch);
void hotspot_log_free(HotspotLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HotspotLog, hotspot_log_free)

/* The compilation log must come before that of the collections. */
void hotspot_log_feed(HotspotLog *log, const char *line);

/* The latest compilation that covers the address and was installed by then, or NULL. */
const Event *hotspot_code_at(const HotspotLog *log, uint64_t address, double time);
