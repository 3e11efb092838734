#include "model/facts.h"
#include "rules/rule.h"
#include "rules/series/shapes.h"

#include <math.h>

enum { FEWEST_VERSIONS = 4 };

static Finding *report(Case *c, const Course *course, size_t from, size_t at, size_t to)
{
    const Series *series = course->series;
    SpeedChange turn = {
        course,       at,          course_level(course, from, at), course_level(course, at, to),
        .showing = 1, .courses = 1};
    turn.factor = fmax(turn.after / turn.before, turn.before / turn.after);
    Finding *finding =
        case_support(c, proof_of(BASIS_OBSERVATION, NAN), "%s %s by %s between %s and %s",
                     series_in_words(c, series).text, turn.after < turn.before ? "falls" : "rises",
                     spell_share(fabs(turn.after / turn.before - 1)).text,
                     course_label(course, at - 1).text, course_label(course, at).text);
    show_turn(c, finding, &turn);
    text_printf(&finding->meaning, "quote %s before it and %s after, not one figure",
                level_in_words(&turn, turn.before).text, level_in_words(&turn, turn.after).text);
    if (facts_get(record_subject(c->record, c->subject)->facts, FACT_HISTORY)) {
        text_printf(&finding->meaning, "whatever did it came in after %s, and by %s",
                    course_label(course, at - 1).text, finding->label);
        text_set(&finding->advice,
                 "give those two builds to benchwhy explain, which names the function and says "
                 "whether it was flags or code; benchwhy bisect narrows a gap");
    }
    return finding;
}

static void report_steps(Case *c, const Course *course)
{
    const Indexes *starts = &course->phases.starts;
    for (size_t phase = 1; phase < starts->count; phase++)
        report(c, course, (size_t)starts->at[phase - 1], (size_t)starts->at[phase],
               course_phase_end(course, phase));
}

/* The newest version has no others after it to bear it out. */
static void check_last(Case *c, const Course *course)
{
    size_t count = course->values.count,
           from = (size_t)course->phases.starts.at[course->phases.starts.count - 1];
    double step = fabs(log(course->values.at[count - 1] / course_level(course, from, count - 1)));
    if (count - from > 2 && isfinite(step) && step > fmax(log(1.25), 2 * course->phases.least_step))
        evidence_add(report(c, course, from, count - 1, count)->evidence, EVIDENCE_NOTE,
                     "it rests on one value; measure that version again");
}

static void check_history(Case *c)
{
    g_autoptr(GPtrArray) list = series_in_order(c->record, c->subject);
    GPtrArray *findings = c->report->findings;
    guint first = findings->len;
    double bound = 0;
    g_autoptr(GPtrArray) steady = texts_new();
    FOR_EACH (const Series, series, list) {
        g_autoptr(GPtrArray) courses = courses_of(series, FEWEST_VERSIONS);
        const Course *course = courses->len > 0 ? courses->pdata[0] : NULL;
        guint before = findings->len;
        c->metric = series->metric;
        if (!course || course->phases.drift != 0)
            continue;
        report_steps(c, course);
        check_last(c, course);
        if (findings->len == before)
            texts_add(steady,
                      course->phases.least_step < G_LN2 ? "%s shows no step of %s or more"
                                                        : "%s is too noisy to show a step",
                      series->metric, spell_share(expm1(course->phases.least_step)).text);
        bound = fmax(bound, course->phases.least_step);
    }
    g_autofree char *others = texts_join(steady, "; ");
    for (guint i = first; i < findings->len && *others; i++)
        evidence_add(((Finding *)findings->pdata[i])->evidence, EVIDENCE_NOTE, "%s", others);
    if (findings->len == first && *others)
        case_exclude(c, bound_in_audit(bound), "%s", others);
}

static void check(Case *c, int subject)
{
    g_autoptr(GPtrArray) list = series_in_order(c->record, subject);
    if (facts_get(record_subject(c->record, subject)->facts, FACT_HISTORY))
        return;
    FOR_EACH (const Series, series, list) {
        g_autoptr(GPtrArray) courses = courses_of(series, FEWEST_FOR_PHASES);
        SpeedChange turn;
        c->metric = series->metric;
        if (courses_speed_change(courses, SHAPE_STEPS, &turn) && turn_is_real(&turn))
            report_steps(c, turn.course);
    }
}

const Rule rule_step_in_file = {
    .name = "step",
    .rank = RANK_ORIGIN,
    .aims = AIM_RESULTS,
    .summary = "A metric changes at one version or commit",
    .help = "The metric holds one level up to some version and another from there on. The finding "
            "says between which two, and which other metrics did not move: a change in only one "
            "points to code, and a change in all to the build or the machine.\n"
            "From a file it is likely, since the versions were measured at different times. A step "
            "there is at least 9% and four times the noise; one odd value is not a step. `benchwhy "
            "bisect` confirms a step by timing a commit in turn with its parent.",
    .on_subject = check,
    .on_history = check_history,
};
