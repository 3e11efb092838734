/* For a report with several contrasts: a title for each, and a table of their answers. */
#pragma once

#include "rules/case.h"

/* The contrasts (Question, borrowed), the largest first. */
GPtrArray *contrasts_of(const Report *report);
/* Also writes the first line, with no full stop. */
void summarise_contrasts(Case *c, const GPtrArray *contrasts);
