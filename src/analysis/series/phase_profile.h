/* The samples on either side of a change in speed, in the sampled run that shows it too. */
#pragma once

#include "analysis/series/course.h"
#include "model/observations/profile.h"
#include "model/request.h"

typedef struct {
    const Profile *profile;
    GPtrArray *courses;
    SpeedChange turn;
    Indexes samples[SIDES];
    double from[SIDES], to[SIDES]; /* the two phases, in seconds from the start of the run */
    double turn_from, turn_to;     /* the iterations in which it turned */
} PhaseProfile;

/* Returns why there is none, or NULL. */
const char *phase_profile_of(const Asker *asker, int subject, const Series *series, Shape shape,
                             PhaseProfile *phases);
void phase_profile_clear(PhaseProfile *phases);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PhaseProfile, phase_profile_clear)

/* Sets the times alone, from a turn whose course has arrivals. */
bool phase_times_of(const SpeedChange *turn, Shape shape, PhaseProfile *phases);
