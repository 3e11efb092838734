#include "inquiry/unstarted.h"

#include "model/observations/runs.h"

void enter_unstarted(Record *record, int subject, const GError *reason)
{
    Runs *runs = record_find(record, &runs_schema, subject, "");
    runs = runs ? runs : record_observe(record, &runs_schema, subject, "");
    runs->attempts++;
    runs->failures++;
    if (!*runs->first_failure)
        text_set(&runs->first_failure, reason->message);
}
