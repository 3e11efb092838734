#pragma once

#include "inquiry/lab.h"
#include "inquiry/plan.h"

/* Times the record's subjects: in shuffled rounds if it is paired, otherwise one after another.
 * Whatever happens, the record holds the runs so far. */
bool measure(Lab *lab, const Plan *plan, Record *record, GError **error);
