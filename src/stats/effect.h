/* The size of an experiment's effect, and what may be said of it. */
#pragma once

#include "stats/sequential.h"

/* ln(other / base) over pairs. It is stricter than a plain comparison, since a report holds
 * several experiments and each can say "confirmed". */
Interval effect_of(const Numbers *base, const Numbers *other);
/* The fewest pairs that give it bounds. */
size_t effect_fewest_pairs(void);

/* Surely above nothing, and probably as large as matters. */
bool effect_is_present(Interval effect, double matters);
/* Surely smaller than matters, either way. */
bool effect_is_absent(Interval effect, double matters);
/* The same interval, with its sides exchanged. */
Interval effect_reversed(Interval effect);
