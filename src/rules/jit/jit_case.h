/* What the rules on a JVM have in common. */
#pragma once

#include "model/observations/timeline.h"
#include "rules/jit/phase_profile.h"

#define JIT_JOBS (IN_JOB(JOB_EXPLAIN) | IN_JOB(JOB_READ))

typedef struct {
    GPtrArray *events; /* borrowed, from every log of the record */
    bool has_tasks, has_pauses;
    const Turn *turn;    /* the slowdown in the timed runs */
    PhaseProfile phases; /* it has no profile when files are read */
    bool is_placed;      /* its times are known */
} JitCase;

/* Calls `check` for each late slowdown of a subject that runs on a JVM. */
void for_each_jit_case(Case *c, int subject, void (*check)(Case *c, const JitCase *jit));

/* Its share of the phase's samples; NaN without a profile. */
double compilation_share(const JitCase *jit, const Event *compiled, Side side);
/* Whether it is the runtime's or the harness's, and so seldom what matters in a file. */
bool is_library_method(const char *method);

/* Reruns with those options, and makes a finding with no headline: confirmed if the slowdown goes,
 * likely if that could not be tried. If it stays, the rule is ruled out and this gives NULL. With
 * `must_be_fast`, it is not enough that the run is slow throughout. */
Finding *check_cure(Case *c, const JitCase *jit, const Event *event, const char *options,
                    bool must_be_fast);
