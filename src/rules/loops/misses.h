/* What cache-misses and branch-misses have in common. `kinds` has a bit for each RowKind. */
#pragma once

#include "analysis/blame/attribution.h"
#include "rules/case.h"

/* In a table of counts. Misses that only keep step with more work are no finding. */
void check_missed_rows(Case *c, unsigned kinds);

/* When the same instructions take longer. `counter` is the processor's own name for such misses.
 * Gives the finding, if there is one, and the row behind it. */
Finding *check_misses(Case *c, const Contrast *contrast, unsigned kinds, const char *counter,
                      int *row);
