/* Whether the evidence so far makes an experiment worth its time. */
#pragma once

#include "analysis/blame/blame.h"
#include "model/observations/loop.h"
#include "rules/case.h"

/* Whether the gap is on the processor, and more instructions do not account for most of it. */
bool gap_may_be_stalls(const Attribution *attribution);

/* The machine-code function on each side that holds the gap, or NULL where that is not known. */
void functions_of_gap(const Attribution *attribution, const char *names[SIDES]);

bool gap_is_in_user_code(const Attribution *attribution);

/* The function with most of the measure's samples outside the kernel; asks for them. NULL, after a
 * report of why, if there is none. */
const Function *need_hottest(Case *c, Measure measure);

/* How much slower a subject's slow runs are than its usual ones, as a logarithm; 0 unless each
 * process seems to draw its speed afresh. With `loosely`, the two need not be clear groups. */
double luck_of_the_draw(const Case *c, int subject, bool loosely);

/* Whether some image that the subject runs matches the pattern, which must be a literal. */
bool runs_image(Case *c, int subject, const char *pattern);
