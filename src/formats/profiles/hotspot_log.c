#include "formats/profiles/hotspot.h"
#include "formats/reading.h"

#include <math.h>
#include <string.h>

static bool read_hotspot_log(Reading *reading, GError **error G_GNUC_UNUSED)
{
    bool is_log = false;
    for (guint i = 0; i < MIN(reading->lines->len, 20); i++)
        is_log |= text_after(reading->lines->pdata[i], "<hotspot_log ") ||
                  strstr(reading->lines->pdata[i], "[info][gc");
    if (!is_log)
        return true;
    Timeline *timeline = record_observe(reading->record, &timeline_schema, NO_SUBJECT, "");
    g_autoptr(HotspotLog) log = hotspot_log_new(timeline, NAN);
    bool has_iterations = false;
    FOR_EACH_LINE (line, reading) {
        hotspot_log_feed(log, line);
        has_iterations |= text_after(line, "Iteration ") != NULL;
    }
    if (timeline->events->len == 0 || has_iterations)
        g_ptr_array_set_size(reading->record->observations, 0);
    return true;
}

const Format format_hotspot_log = {"HotSpot's compilation and collection logs, beside JMH's",
                                   TIER_FIRST, .read = read_hotspot_log};
