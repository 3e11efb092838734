#include "formats/harnesses/bench_pl.h"

#include "stats/summary.h"

#include <math.h>

enum { MOST_BUILDS = 64, MOST_TALLIES = 20000 };

Tally *bench_pl_tally(Reading *reading, const char *test, const char *build)
{
    Record *record = reading->record;
    if (record->observations->len >= MOST_TALLIES ||
        (record_subject_count(record) >= MOST_BUILDS &&
         !g_hash_table_contains(reading->subjects, build)))
        return NULL;
    guint id = 0;
    g_ptr_array_find(record->subjects, reading_subject(reading, build, build), &id);
    for (guint i = record->observations->len; i-- > 0;) {
        Tally *tally = record->observations->pdata[i];
        if (tally->subject == (int)id && g_str_equal(tally->key, test))
            return tally;
    }
    return tally_add(record, (int)id, test, (int)id, build);
}

static double mean_of_row(const Record *record, int subject, int row)
{
    g_auto(Numbers) counts = {0};
    FOR_EACH (const Tally, tally, record->observations)
        if (tally->subject == subject && isfinite(tally->counts.at[row]))
            numbers_add(&counts, tally->counts.at[row]);
    return mean(&counts);
}

void bench_pl_finish(Reading *reading)
{
    Record *record = reading->record;
    for (int id = 0; id < record_subject_count(record); id++) {
        double means[ROW_COUNT];
        for (int row = 0; row < ROW_COUNT; row++)
            means[row] = mean_of_row(record, id, row);
        const Tally *average = record_find(record, &tally_schema, id, AVERAGE_TEST);
        bool is_relative = ((const Tally *)record->observations->pdata[0])->is_relative;
        tally_publish(record, average ? average
                                      : &(Tally){.subject = id,
                                                 .counts = {means, ROW_COUNT, 0},
                                                 .is_relative = is_relative});
    }
}
