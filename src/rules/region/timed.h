/* What the rules on a program's own timers have in common. */
#pragma once

#include "model/observations/operations.h"
#include "model/observations/profile.h"
#include "model/observations/region.h"
#include "rules/case.h"

/* Calls `check` for each stretch that the subject times, once however many figures come from it.
 * It does nothing for a program that prints no figure of its own. */
void for_each_span(Case *c, int subject, void (*check)(Case *c, const Span *span));

/* Whether it is too short to hold any work worth timing. */
bool span_is_brief(const Span *span);

typedef struct {
    double inside, in_kernel; /* samples; the second are among the first */
    const Function *hottest;  /* of the program's own, inside; or NULL */
    double hottest_samples;

    /* The program's own function with most samples outside, or NULL. */
    const Function *outsider;
    double outsider_seconds; /* in each run */
    bool outsider_is_after;
    bool outsider_is_timed; /* the source has it between the timers */
} Occupancy;

Occupancy occupancy_of(const Case *c, const Span *span);

/* "untimed.c:21 to 23, in main", or less. */
void show_timers(Finding *finding, const Span *span);

/* The floating-point operations that the rates from this stretch claim, or NaN. */
double claimed_flops(const Case *c, const Span *span);
