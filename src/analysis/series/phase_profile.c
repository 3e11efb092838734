#include "analysis/series/phase_profile.h"

#include <math.h>

bool phase_times_of(const SpeedChange *turn, Shape shape, PhaseProfile *phases)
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

const char *phase_profile_of(const Asker *asker, int subject, const Series *series, Shape shape,
                             PhaseProfile *phases)
{
    const Profile *profile = phases->profile = ask(asker, &profile_schema, subject, "");
    if (!profile)
        return why_missing(asker->record, &profile_schema, subject, "");
    const Series *sampled = series_find(profile->figures, series->metric);
    phases->courses = sampled ? courses_of(sampled, FEWEST_FOR_PHASES) : g_ptr_array_new();
    /* The JVM's log is kept for the first run only. */
    while (phases->courses->len > 0 &&
           ((const Course *)phases->courses->pdata[phases->courses->len - 1])->fork >= FORKS_IN_RUN)
        g_ptr_array_remove_index(phases->courses, phases->courses->len - 1);
    if (!courses_speed_change(phases->courses, shape, &phases->turn))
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
