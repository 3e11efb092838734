/* The samples on either side of a change in speed, in the sampled run that shows it too. */
#pragma once

#include "rules/blame/cost_graph.h"
#include "rules/series/course.h"

typedef struct {
    const Profile *profile;
    GPtrArray *courses;
    Turn turn;
    Indexes samples[SIDES];
    double from[SIDES], to[SIDES]; /* the two phases, in seconds from the start of the run */
    double turn_from, turn_to;     /* the iterations in which it turned */
} PhaseProfile;

/* Returns why there is none, or NULL. */
const char *phase_profile_of(Case *c, const Series *series, Shape shape, PhaseProfile *phases);
void phase_profile_clear(PhaseProfile *phases);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PhaseProfile, phase_profile_clear)

/* Sets the times alone, from a turn whose course has arrivals. */
bool phase_times_of(const Turn *turn, Shape shape, PhaseProfile *phases);

/* Adds what differs between the phases to a finding of `explain`. */
void show_phases(Case *c, Finding *finding, const Turn *turn, Shape shape);
