#pragma once

#include "inquiry/lab.h"
#include "inquiry/plan.h"

/* Serves the diagnosis's requests, by worth over cost, until none is left or `deadline` has come on
 * the lab's clock. What does not fit becomes a gap that names a budget in which all would. With a
 * `plan`, it also times more rounds. It fails only when it is interrupted. */
bool inquire(Lab *lab, const Plan *plan, Record *record, double deadline, GError **error);
