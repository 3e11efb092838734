#include "rules/jit/jit_case.h"

#include "model/observations/rerun.h"
#include "rules/knobs/suspicion.h"
#include "rules/series/turns.h"
#include "stats/summary.h"

#include <math.h>

static void gather_events(const Case *c, int subject, JitCase *jit)
{
    FOR_EACH (const Timeline, timeline, c->record->observations) {
        if (timeline->schema != &timeline_schema ||
            (timeline->subject != subject && timeline->subject != NO_SUBJECT))
            continue;
        g_ptr_array_extend(jit->events, timeline->events, NULL, NULL);
        jit->has_tasks |= timeline->has_tasks;
        jit->has_pauses |= timeline->has_pauses;
    }
}

static void check_turn(Case *c, JitCase *jit, void (*check)(Case *c, const JitCase *jit))
{
    const char *why_not = NULL;
    if (c->record->job == JOB_READ)
        jit->is_placed = phase_times_of(jit->turn, SHAPE_LATE_SLOWDOWN, &jit->phases);
    else if (jit->events->len == 0)
        why_not =
            "the JVM wrote no compilation log: it is not HotSpot, or its own options turn that off";
    else
        jit->is_placed = !(why_not = phase_profile_of(c, jit->turn->course->series,
                                                      SHAPE_LATE_SLOWDOWN, &jit->phases));
    if (why_not)
        case_report(c, OUTCOME_NOT_CHECKED, "%s", why_not);
    else
        check(c, jit);
    phase_profile_clear(&jit->phases);
}

void for_each_jit_case(Case *c, int subject, void (*check)(Case *c, const JitCase *jit))
{
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    JitCase jit = {.events = events};
    gather_events(c, subject, &jit);
    if (events->len == 0 &&
        (c->record->job == JOB_READ || !runs_image(c, subject, "/libjvm\\.so$")))
        return;
    g_autoptr(GPtrArray) list = series_in_order(c, subject);
    FOR_EACH (const Series, series, list) {
        g_autoptr(GPtrArray) courses = courses_of(series, FEWEST_FOR_PHASES);
        Turn turn;
        c->metric = series->metric;
        jit.turn = &turn;
        if (courses_turn(courses, SHAPE_LATE_SLOWDOWN, &turn) && turn_is_real(c, &turn))
            check_turn(c, &jit, check);
        else if (courses->len > 0)
            case_report(c, OUTCOME_RULED_OUT, "there is no late slowdown to explain");
    }
}

double compilation_share(const JitCase *jit, const Event *compiled, Side side)
{
    const Profile *profile = jit->phases.profile;
    const Indexes *samples = &jit->phases.samples[side];
    double count = 0;
    for (size_t i = 0; i < samples->count; i++)
        count += profile->sample_addresses.at[samples->at[i]] == compiled->id &&
                 g_str_equal(
                     profile_function_of(profile, profile->sample_frames.at[samples->at[i]])->name,
                     compiled->method);
    return count / (double)samples->count;
}

bool is_library_method(const char *method)
{
    return g_regex_match_simple("^(java|jdk|sun|com\\.sun|org\\.openjdk\\.jmh|joptsimple)\\.",
                                method, G_REGEX_RAW, 0);
}

/* How many times worse the iterations after the turn are than `level`, or than those before it. */
static double slowdown_in(const GPtrArray *courses, const Turn *turn, double level)
{
    g_auto(Numbers) factors = {0};
    FOR_EACH (const Course, course, courses) {
        size_t at = MIN(turn->at, course->values.count - 2);
        double ratio = course_level(course, at + 1, course->values.count) /
                       (isnan(level) ? course_level(course, at / 2, MAX(at, 1)) : level);
        numbers_add(&factors, course->series->better == BETTER_LOWER ? ratio : 1 / ratio);
    }
    return median(&factors);
}

static void show_event(Finding *finding, const JitCase *jit, const Event *event)
{
    const Course *course = jit->phases.profile ? jit->phases.turn.course : jit->turn->course;
    Evidence *plot = evidence_plot(finding->evidence, &course->values, course->series->unit,
                                   "the iterations, warm-up first");
    size_t place = 0;
    while (jit->is_placed && place + 1 < course->values.count &&
           course_arrival(course, place) < event->time)
        place++;
    if (!jit->is_placed)
        return;
    text_append(&plot->caption, "; it happened in iteration %s", course_label(course, place).text);
    evidence_mark(plot, (double)place, event->kind == EVENT_TRAP ? "trap" : "recompiled");
}

Finding *check_cure(Case *c, const JitCase *jit, const Event *event, const char *options,
                    bool must_be_fast)
{
    const Turn *turn = jit->turn;
    const Rerun *rerun =
        c->record->job == JOB_READ ? NULL : case_ask(c, &rerun_schema, c->subject, options);
    const Series *series = rerun ? series_find(rerun->iterations, c->metric) : NULL;
    g_autoptr(GPtrArray) courses =
        series ? courses_of(series, FEWEST_FOR_PHASES) : g_ptr_array_new();
    double left = slowdown_in(courses, turn, NAN),
           against_fast = slowdown_in(courses, turn, turn->before);
    if (log(left) > 0.4 * log(turn->factor) ||
        (must_be_fast && log(against_fast) > 0.7 * log(turn->factor))) {
        case_report(c, OUTCOME_RULED_OUT, "with %s it still ends %s slower", options,
                    spell_ratio(must_be_fast ? fmax(left, against_fast) : left).text);
        return NULL;
    }
    Finding *finding = case_report(c, isnan(left) ? OUTCOME_LIKELY : OUTCOME_CONFIRMED, "%s", "");
    text_set(&finding->label, course_label(turn->course, turn->at).text);
    finding_set_figure(finding, "factor", turn->factor);
    finding_set_figure(finding, "share",
                       isnan(left) ? NAN : fmin(1, 1 - log(left) / log(turn->factor)));
    show_event(finding, jit, event);
    if (series && courses->len > 0) {
        const Course *cured = courses->pdata[0];
        Evidence *plot = evidence_plot(finding->evidence, &cured->values, series->unit, "");
        text_printf(&plot->caption, "with %s the step of %s becomes %s", options,
                    spell_ratio(turn->factor).text, spell_ratio(left).text);
    } else if (c->record->job == JOB_READ) {
        evidence_add(finding->evidence, EVIDENCE_NOTE,
                     "if a run with %s has no step, this is the cause; benchwhy explain tries that",
                     options);
    } else {
        evidence_add(finding->evidence, EVIDENCE_NOTE, "%s was not tried: %s", options,
                     case_why_missing(c, &rerun_schema, c->subject, options));
    }
    return finding;
}
