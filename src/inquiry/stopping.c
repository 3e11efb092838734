#include "inquiry/stopping.h"

#include "analysis/compare.h"

#include <math.h>

/* Once one figure differs, the command's other figures get this many pairs to show themselves. */
enum { PAIRS_FOR_THE_REST = 30 };

static bool level_is_sure(const Record *record, int subject)
{
    const Series *judged = subject_judged(record_subject(record, subject));
    if (!judged)
        return false;
    Interval level = level_of(judged);
    return level.low >= level.estimate * (1 - record->margin) &&
           level.high <= level.estimate * (1 + record->margin);
}

static bool subject_is_decided(const Report *report, int subject)
{
    int pairs = 0;
    if (!subject_judged(record_subject(report->record, subject)) ||
        !subject_judged(record_subject(report->record, 0)))
        return true;
    bool differs = false, is_open = false, tail_is_open = true;
    FOR_EACH (const Comparison, comparison, report->comparisons) {
        if (comparison->subject != subject || !comparison->judged)
            continue;
        pairs = MAX(pairs, comparison->pairs);
        differs |= verdict_differs(comparison->verdict) || verdict_differs(comparison->tail);
        is_open |= comparison->verdict == VERDICT_UNKNOWN;
        tail_is_open &= comparison->tail == VERDICT_UNKNOWN;
    }
    /* "The same" is not the whole answer until rare slow runs have had a chance to show. */
    return differs ? !is_open || pairs >= PAIRS_FOR_THE_REST : !is_open && !tail_is_open;
}

static bool size_is_vague(const Report *report, int subject)
{
    const Comparison *change = report_largest_change(report, subject);
    return change && log(change->high / change->low) > 0.5 * fabs(log(change->ratio));
}

bool is_sure(const Record *record, int first, int count, bool wants_size)
{
    if (count == 1)
        return level_is_sure(record, first);
    g_autoptr(Report) report = report_new(record);
    compare_paired(report);
    for (int subject = first + 1; subject < first + count; subject++)
        if (!subject_is_decided(report, subject) || (wants_size && size_is_vague(report, subject)))
            return false;
    return true;
}
