/* The files of cachegrind and callgrind. */
#include "base/function_name.h"
#include "formats/profiles/callgrind.h"
#include "formats/reading.h"
#include "model/observations/tally.h"

#include <string.h>

static const char *header(const Reading *reading, const char *name, guint from, guint to)
{
    for (guint i = from; i < MIN(to, reading->lines->len); i++)
        if (text_after(reading->lines->pdata[i], name))
            return text_after(reading->lines->pdata[i], name);
    return NULL;
}

static void check_total(Reading *reading, const Counts *counts)
{
    guint end = reading->lines->len;
    const char *total = header(reading, "totals:", end - MIN(end, 10), end);
    total = total ? total : header(reading, "summary:", end - MIN(end, 10), end);
    if (!total)
        reading_warn(reading, "it has no totals at its end, so it is probably cut off");
    else if (g_ascii_strtod(total, NULL) > count_of(&counts->totals, 0))
        reading_warn(reading, "its lines add up to less than its own total, so some are missing");
}

static bool read_cachegrind(Reading *reading, GError **error)
{
    enum { HEADER_LINES = 60 };
    if (!header(reading, "events:", 0, HEADER_LINES) ||
        !header(reading, "fn=", 0, 10 * HEADER_LINES))
        return true;
    const char *command = header(reading, "cmd:", 0, HEADER_LINES);
    Subject *subject = reading_subject(reading, "", command ? command : "");
    Counts *counts = record_observe(reading->record, &counts_schema, 0, "");
    if (!callgrind_read(reading->lines, &(CallgrindOptions){.rename = function_origin}, counts,
                        error))
        return false;
    if (row_event(counts, ROW_IR) != 0)
        return FAIL(error, "its first event is not Ir, the instruction count");
    check_total(reading, counts);
    g_autofree char *caches = g_strdup("");
    for (guint i = 0; i < MIN(HEADER_LINES, reading->lines->len); i++)
        if (text_after(reading->lines->pdata[i], "desc:") &&
            strstr(reading->lines->pdata[i], " B, "))
            text_append(&caches, "%s; ", (const char *)reading->lines->pdata[i]);
    facts_set(subject->facts, FACT_CACHES, caches);
    if (command)
        facts_set(subject->facts, FACT_COMMAND, command);
    Tally *tally = tally_add(reading->record, 0, "", 0, path_tail(reading->name));
    tally_fill(tally, counts);
    tally_publish(reading->record, tally);
    return true;
}

const Format format_cachegrind = {"cachegrind and callgrind", TIER_FIRST, .read = read_cachegrind};
