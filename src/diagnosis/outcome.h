/* The one place where evidence becomes an outcome. */
#pragma once

#include "model/report.h"

void outcome_decide(Finding *finding);
/* The share of the question that its confirmed causes cover. Only those of `rank` or an earlier one
 * count, and none of the rule `except`, which may be NULL. */
double explained_by_causes(const Report *report, int question, Rank rank, const char *except);
