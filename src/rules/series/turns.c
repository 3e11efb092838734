#include "rules/series/turns.h"

#include "base/units.h"
#include "formats/facts.h"
#include "rules/rule.h"

#include <math.h>

GPtrArray *series_in_order(const Case *c, int id)
{
    const Subject *subject = record_subject(c->record, id);
    GPtrArray *list = g_ptr_array_new();
    Series *untrimmed = series_find(subject->series, SERIES_UNTRIMMED);
    bool has_one_score = facts_get(subject->facts, FACT_SUITE) ||
                         facts_get(subject->facts, FACT_PROCESSES) || *c->record->metric;
    if (c->record->job != JOB_READ) {
        g_ptr_array_extend(list, subject->iterations, NULL, NULL);
    } else if (has_one_score) {
        g_ptr_array_add(list, untrimmed ? untrimmed : subject_judged(subject));
    } else {
        FOR_EACH (Series, series, subject->series)
            if (series_index == 0 || unit_parse(series->unit).dimension != DIMENSION_OTHER ||
                facts_get(subject->facts, FACT_HISTORY))
                g_ptr_array_add(list, series);
    }
    return list;
}

bool turn_is_real(const Case *c, const Turn *turn)
{
    bool recurs = 2 * turn->showing > turn->courses;
    /* Live, there are other runs to ask; the machine's own changes do not come back on cue. */
    if (c->record->job != JOB_READ)
        return recurs && turn->showing >= 2;
    return recurs || turn->factor >= 1.5;
}

void check_for_turns(Case *c, int subject, Shape shape, void (*report)(Case *c, const Turn *turn))
{
    bool is_history = facts_get(record_subject(c->record, subject)->facts, FACT_HISTORY);
    if (is_history && shape != SHAPE_DRIFT)
        return;
    g_autoptr(GPtrArray) list = series_in_order(c, subject);
    FOR_EACH (const Series, series, list) {
        g_autoptr(GPtrArray) courses = courses_of(series, FEWEST_FOR_PHASES);
        Turn turn;
        c->metric = series->metric;
        if (courses->len == 0) {
            if (c->record->job == JOB_READ && series->values.count > 1)
                case_report(c, OUTCOME_NOT_CHECKED, "it takes %d values in a row from one process",
                            FEWEST_FOR_PHASES);
        } else if (!courses_turn(courses, shape, &turn)) {
            case_report(
                c, OUTCOME_RULED_OUT, "none of %s or more",
                spell_share(expm1(((const Course *)courses->pdata[0])->phases.least_step)).text);
        } else if (turn_is_real(c, &turn)) {
            report(c, &turn);
        } else if (turn.courses == 1) {
            case_report(
                c, OUTCOME_INCONCLUSIVE,
                "seen in the one run, but the machine may have done it; a second run would decide");
        } else {
            case_report(
                c, OUTCOME_RULED_OUT,
                "%d of %d processes changed speed at one place, as the machine alone can make them",
                turn.showing, turn.courses);
        }
    }
}

Phrase series_in_words(const Case *c, const Series *series)
{
    const Subject *subject = record_subject(c->record, c->subject);
    g_autoptr(GPtrArray) list = series_in_order(c, c->subject);
    bool is_unnamed = facts_get(subject->facts, FACT_UNNAMED);
    if (is_unnamed)
        return phrase_of(list->len > 1 ? series->metric : "the benchmark", 44);
    g_autofree char *both = g_strdup_printf("%s of %s", series->metric, subject->name);
    return list->len > 1 ? phrase_of(both, 60) : case_name(c, c->subject);
}

Phrase level_in_words(const Turn *turn, double level)
{
    return spell_quantity(level, turn->course->series->unit);
}

void show_turn(Case *c, Finding *finding, const Turn *turn)
{
    const Course *course = turn->course;
    double scale = unit_parse(course->series->unit).scale;
    text_set(&finding->label, course_label(course, turn->at).text);
    text_printf(&finding->detail, "from %s to %s", level_in_words(turn, turn->before).text,
                level_in_words(turn, turn->after).text);
    if (turn->courses > 1)
        text_append(&finding->detail, ", at about that place in %d of %d processes", turn->showing,
                    turn->courses);
    finding_set_figure(finding, "before", turn->before * scale);
    finding_set_figure(finding, "after", turn->after * scale);
    finding_set_figure(finding, "share", 1 - 1 / turn->factor);
    Evidence *plot = evidence_plot(finding->evidence, &course->values, course->series->unit,
                                   course->first_kept > 0 ? "the values in order, warm-up first"
                                                          : "the values in order");
    for (size_t phase = 1; phase < course->phases.starts.count; phase++)
        evidence_mark(plot, course->phases.starts.at[phase],
                      course_label(course, (size_t)course->phases.starts.at[phase]).text);
    if (facts_get(record_subject(c->record, c->subject)->facts, FACT_GROWING_BATCHES))
        evidence_add(finding->evidence, EVIDENCE_NOTE,
                     "the batches grow as the run goes on, so their size may be the cause");
}

void suggest_explain(Case *c, Finding *finding, const char *purpose)
{
    const char *command = facts_get(record_subject(c->record, c->subject)->facts, FACT_COMMAND);
    if (c->record->job == JOB_TIME)
        command = record_subject(c->record, c->subject)->source;
    if (c->record->job == JOB_EXPLAIN)
        return;
    text_append(&finding->advice, "%s%s %s", *finding->advice ? "; " : "",
                command ? "the next command" : "benchwhy explain 'YOUR COMMAND'", purpose);
    if (command)
        finding_suggest(finding, "explain", command, NULL);
}
