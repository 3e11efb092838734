#pragma once

#include "inquiry/lab.h"

/* Runs the probes whose observations the rules ask for, cheapest first, until the rules ask for no
 * more. What would not end by `deadline`, on the lab's clock, becomes a gap. It fails only when it
 * is interrupted. */
bool inquire(Lab *lab, Record *record, double deadline, GError **error);
