#include "rules/jit/phase_profile.h"

#include "rules/blame/costs.h"
#include "rules/blame/show.h"

#include <math.h>

bool phase_times_of(const Turn *turn, Shape shape, PhaseProfile *phases)
{
    const Course *course = turn->course;
    size_t at = turn->at, last = course->values.count - 1;
    Side earlier = shape == SHAPE_WARM_UP ? SLOW : FAST,
         later = shape == SHAPE_WARM_UP ? FAST : SLOW;
    /* The iteration before the first slow one may already hold the event, at its end. */
    phases->turn_from = at >= 2 ? course_arrival(course, at - 2) : 0;
    phases->turn_to = course_arrival(course, at);
    phases->from[earlier] =
        shape == SHAPE_WARM_UP || at < 3 ? 0 : course_arrival(course, (at - 2) / 2);
    phases->to[earlier] = course_arrival(course, at - 1);
    phases->from[later] = course_arrival(
        course,
        at < last ? MAX(at, MIN(last - 1,
                                (size_t)course->phases.starts.at[course->phases.starts.count - 1]))
                  : at - 1);
    phases->to[later] = course_arrival(course, last);
    return phases->to[earlier] - course_arrival(course, 0) + phases->to[later] -
               phases->from[later] >
           0.002 * (double)last;
}

const char *phase_profile_of(Case *c, const Series *series, Shape shape, PhaseProfile *phases)
{
    const Profile *profile = phases->profile = case_ask(c, &profile_schema, c->subject, "");
    if (!profile)
        return case_why_missing(c, &profile_schema, c->subject, "");
    const Series *sampled = series_find(profile->figures, series->metric);
    phases->courses = sampled ? courses_of(sampled, FEWEST_FOR_PHASES) : g_ptr_array_new();
    /* The JVM's log is kept for the first run only. */
    while (phases->courses->len > 0 &&
           ((const Course *)phases->courses->pdata[phases->courses->len - 1])->fork >= FORKS_IN_RUN)
        g_ptr_array_remove_index(phases->courses, phases->courses->len - 1);
    if (!courses_turn(phases->courses, shape, &phases->turn))
        return "the change did not show in the sampled run";
    if (!phase_times_of(&phases->turn, shape, phases))
        return "the program holds its output back, so its iterations cannot be placed in time; "
               "flush after each";
    for (size_t i = 0; i < profile->sample_times.count && profile->sample_runs.at[i] == 0; i++)
        for (Side side = FAST; side < SIDES; side++)
            if (profile->sample_times.at[i] > phases->from[side] &&
                profile->sample_times.at[i] <= phases->to[side])
                indexes_add(&phases->samples[side], (int)i);
    return MIN(phases->samples[FAST].count, phases->samples[SLOW].count) < 5
               ? "a phase was too short to sample"
               : NULL;
}

void phase_profile_clear(PhaseProfile *phases)
{
    g_clear_pointer(&phases->courses, g_ptr_array_unref);
    indexes_clear(&phases->samples[FAST]);
    indexes_clear(&phases->samples[SLOW]);
}

void show_phases(Case *c, Finding *finding, const Turn *turn, Shape shape)
{
    if (c->record->job != JOB_EXPLAIN)
        return;
    g_auto(PhaseProfile) phases = {0};
    const char *why_not = phase_profile_of(c, turn->course->series, shape, &phases);
    if (why_not) {
        evidence_add(finding->evidence, EVIDENCE_NOTE, "the phases were not profiled: %s", why_not);
        return;
    }
    g_autoptr(CostGraph) graph = cost_graph_new(NULL);
    for (Side side = FAST; side < SIDES; side++)
        costs_from_samples(graph, side, phases.profile, &phases.samples[side],
                           side == SLOW ? phases.turn.factor : 1);
    Attribution attribution = {
        .profiles = {phases.profile, phases.profile}, .time = graph, .work_factor = NAN};
    g_auto(Blame) blame = blame_in(&attribution, graph);
    show_largest_changes(finding->evidence, &attribution, graph);
    if (blame.culprit) {
        text_set(&finding->function, blame.culprit->name);
        text_append(&finding->detail, "; the extra time is in %s",
                    function_in_words(blame.culprit->name).text);
    }
}
