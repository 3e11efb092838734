#include "model/observations/tally.h"

#include <math.h>

static const Field fields[] = {OBSERVATION_FIELDS(Tally),      FIELD(Tally, build),
                               FIELD(Tally, build_name),       FIELD(Tally, counts),
                               FIELD(Tally, is_relative),      FIELD(Tally, floors),
                               FIELD(Tally, floors_move_code), {0}};

static bool is_sound(const void *object)
{
    const Tally *tally = object;
    return tally->counts.count == ROW_COUNT && tally->floors.count % ROW_COUNT == 0 &&
           tally->subject != NO_SUBJECT;
}

const Schema tally_schema = {"tally", sizeof(Tally), fields, is_sound};

Tally *tally_add(Record *record, int subject, const char *test, int build, const char *build_name)
{
    Tally *tally = record_observe(record, &tally_schema, subject, test);
    tally->build = build;
    text_set(&tally->build_name, build_name);
    while (tally->counts.count < ROW_COUNT)
        numbers_add(&tally->counts, NAN);
    return tally;
}

void tally_fill(Tally *tally, const Counts *counts)
{
    for (int row = 0; row < ROW_COUNT; row++)
        if (row_event(counts, row) >= 0)
            tally->counts.at[row] = count_of(&counts->totals, (size_t)row_event(counts, row));
}

void tally_publish(Record *record, const Tally *tally)
{
    Subject *subject = record_subject(record, tally->subject);
    for (int row = ROW_COUNT; row-- > 0;) {
        if (!isfinite(tally->counts.at[row]) || series_find(subject->series, row_names[row].name))
            continue;
        numbers_add(&series_add(subject->series, row_names[row].name, tally->is_relative ? "x" : "")
                         ->values,
                    tally->counts.at[row]);
        subject_judge(subject, row_names[row].name);
    }
}
