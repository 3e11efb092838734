/* How a series relates to the fixed loop that was timed between its runs. */
#pragma once

#include "model/observations/machine.h"
#include "model/series.h"

/* The ninth decile over the first. */
double swing_of(const Numbers *values);
/* Whether its runs were slow when that loop was. */
bool follows_machine(const Machine *machine, const Series *series);
/* Whether that loop varied enough to account for runs that differ by `factor`. A machine that
 * changes speed within a round hides from follows_machine. */
bool machine_varied_as_much(const Machine *machine, double factor);
