/* Whether the figures can be believed. */
#pragma once

#include "model/report.h"

/* Sets the report's trust, and where that is unknown, its doubt. */
void judge_trust(Report *report);
/* Whether the finding means that a figure or a difference is not what it seems. */
bool is_flaw(const Report *report, const Finding *finding);
