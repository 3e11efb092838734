#pragma once

#include "inquiry/lab.h"
#include "inquiry/plan.h"

/* Times the record's subjects: in shuffled rounds if it is paired, otherwise one after another.
 * Whatever happens, the record holds the runs so far. */
bool measure(Lab *lab, const Plan *plan, Record *record, GError **error);
/* Adds about a third more rounds, within `seconds`. False, with no error, if the plan allows none.
 */
bool measure_more(Lab *lab, const Plan *plan, Record *record, double seconds, GError **error);
double more_rounds_seconds(const Record *record);
