#include "rules/answer.h"

#include "base/function_name.h"
#include "base/units.h"
#include "rules/compare.h"
#include "rules/series/differences.h"

#include <math.h>

static char *interval_in_words(const Comparison *comparison, Phrase (*spell)(double))
{
    char *words = NULL;
    if (isfinite(comparison->low) && isfinite(comparison->high) && comparison->low > 0)
        text_printf(&words, "%s to %s", spell(comparison->low).text, spell(comparison->high).text);
    else
        text_set(&words, "too few runs for an interval");
    if (comparison->pairs > 0)
        text_append(&words, ", %s pair%s", spell_count(comparison->pairs).text,
                    plural(comparison->pairs));
    return words;
}

char *comparison_in_words(const Case *c, const Comparison *comparison)
{
    Phrase subject = case_name(c, comparison->subject), base = case_name(c, comparison->base);
    if (file_of(c->record, comparison->subject) != file_of(c->record, comparison->base) &&
        g_str_equal(subject.text, base.text)) {
        g_autofree char *placed =
            g_strdup_printf("%s in %s", subject.text,
                            path_tail(record_subject(c->record, comparison->subject)->source));
        g_autofree char *other = g_strdup_printf(
            "in %s", path_tail(record_subject(c->record, comparison->base)->source));
        subject = phrase_of(placed, 70);
        base = phrase_of(other, 44);
    }
    const Series *series = record_series(c->record, comparison->subject, comparison->metric);
    bool is_time = series && unit_parse(series->unit).dimension == DIMENSION_TIME;
    bool is_plain_time = is_time && text_position((const char *[]){"wall", "time", "elapsed",
                                                                   "real_time", "ns/op", NULL},
                                                  series->metric) >= 0;
    g_autofree char *metric =
        is_plain_time ? g_strdup("") : g_strdup_printf(" in %s", comparison->metric);
    bool differs = verdict_differs(comparison->verdict);
    g_autofree char *interval = interval_in_words(comparison, differs ? spell_ratio : spell_change);

    if (comparison->verdict == VERDICT_SAME)
        return g_strdup_printf("%s and %s are the same%s to within %s (%s)", base.text,
                               subject.text, metric, spell_share(c->record->margin).text, interval);
    if (!differs)
        return g_strdup_printf("No clear difference between %s and %s%s (%s)", base.text,
                               subject.text, metric, interval);
    Phrase ratio = spell_ratio(comparison->ratio);
    if (is_time)
        return g_strdup_printf("%s takes %s as long as %s%s (%s)", subject.text, ratio.text,
                               base.text, metric, interval);
    return g_strdup_printf("%s is %s than %s%s, at %s its figure (%s)", subject.text,
                           verdict_names[comparison->verdict], base.text, metric, ratio.text,
                           interval);
}

static bool is_more_notable(const Comparison *candidate, const Comparison *best)
{

    if (verdict_differs(candidate->tail) != verdict_differs(best->tail))
        return verdict_differs(candidate->tail);
    return candidate->verdict == VERDICT_UNKNOWN && best->verdict == VERDICT_SAME;
}

static const Comparison *most_notable(const Report *report)
{
    const Comparison *best = report_largest_change(report, NO_SUBJECT);
    if (best)
        return best;
    FOR_EACH (const Comparison, comparison, report->comparisons)
        if (comparison->judged && (!best || is_more_notable(comparison, best)))
            best = comparison;
    return best;
}

static void describe_one(Case *c, char **answer)
{
    const Series *judged = subject_judged(record_subject(c->record, 0));
    Phrase typical = spell_quantity(series_typical(judged), judged->unit);
    if (g_str_equal(judged->metric, "wall"))
        text_printf(answer, "%s takes %s", case_name(c, 0).text, typical.text);
    else if (g_str_equal(judged->metric, "time"))
        text_printf(answer, "%s reports %s", case_name(c, 0).text, typical.text);
    else
        text_printf(answer, "%s gives %s: %s", case_name(c, 0).text, judged->metric, typical.text);

    Interval level = level_of(judged);
    text_append(answer, " (");
    if (isfinite(level.low) && isfinite(level.high))
        text_append(answer, "%s to %s, ", spell_quantity(level.low, judged->unit).text,
                    spell_quantity(level.high, judged->unit).text);
    double runs = (double)judged->values.count;
    text_append(answer, "%s run%s)", spell_count(runs).text, plural(runs));
}

static void add_tail(Case *c, const Comparison *comparison, char **answer)
{
    if (!verdict_differs(comparison->tail))
        return;
    bool worse = comparison->tail == VERDICT_WORSE;
    text_append(answer, ", but %s has more slow runs (%s against %s)",
                case_name(c, worse ? comparison->subject : comparison->base).text,
                spell_share(worse ? comparison->subject_slow : comparison->base_slow).text,
                spell_share(worse ? comparison->base_slow : comparison->subject_slow).text);
}

/* The first finding that bears on the result, as opposed to its setting. */
static const Finding *lead_finding(const Report *report)
{
    const Finding *first = report_found(report, NULL);
    return first && first->rank != RANK_CONTEXT ? first : NULL;
}

static bool has_outcome(const Report *report, Outcome outcome)
{
    FOR_EACH (const Finding, finding, report->findings)
        if (finding->outcome == outcome)
            return true;
    return false;
}

static void add_diagnosis(Case *c, const Comparison *comparison, char **answer)
{
    const Finding *lead = lead_finding(c->report);
    bool differs = comparison && verdict_differs(comparison->verdict);
    if (c->record->job != JOB_EXPLAIN)
        return;
    if (lead && differs && lead->rank != RANK_INVALID && *lead->function)
        text_append(answer, " Look at %s.", lead->function);
    else if (lead && !differs)
        text_append(answer, " But %s.", lead->headline);
    else if (!lead && differs)
        text_append(answer, " The cause was not found.");
    else if (!report_found(c->report, NULL) && !c->record->interrupted)
        text_append(answer, has_outcome(c->report, OUTCOME_NOT_CHECKED)
                                ? " The benchmark is sound as far as it could be checked."
                                : " The benchmark is sound.");
}

static bool describe_failure(Case *c, char **answer)
{
    for (int id = 0; id < record_subject_count(c->record); id++) {
        const char *failure = record_subject(c->record, id)->failure;
        if (*failure) {
            text_printf(answer, "%s has no result: %s.", case_name(c, id).text, failure);
            return true;
        }
    }
    return false;
}

void answer_for_commands(Case *c)
{
    char **answer = &c->report->answer;
    const Comparison *comparison = most_notable(c->report);
    int count = record_subject_count(c->record);
    const Series *judged = count > 0 ? subject_judged(record_subject(c->record, 0)) : NULL;
    if (comparison) {
        g_autofree char *words = comparison_in_words(c, comparison);
        text_set(answer, words);
        add_tail(c, comparison, answer);
    } else if (describe_failure(c, answer)) {
        return;
    } else if (count == 1 && judged && judged->values.count > 0) {
        describe_one(c, answer);
    } else {
        text_set(answer, "Too few runs finished for an answer.");
        return;
    }
    text_append(answer, ".");
    add_diagnosis(c, comparison, answer);
}
