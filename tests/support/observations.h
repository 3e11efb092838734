/* Observations written out by hand. */
#pragma once

#include "model/observations/code.h"
#include "model/observations/counts.h"
#include "model/observations/profile.h"
#include "support/fake_lab.h"

/* Two commands that were timed, the second that many times slower. */
Record *record_of_pair(double factor) NEVER_NULL;

/* From lines such as "main;lookup;digest 900": a stack and its samples. "libc:write" is in the C
 * library. Every function also gets a Routine, the same in all subjects until it is changed. */
Profile *give_profile(Record *record, int subject, const char *stacks) NEVER_NULL;
Routine *routine_of(const Record *record, int subject, const char *name) NEVER_NULL;

/* From lines such as "main;lookup 6000 36000": a path, its calls, and its last function's own
 * instructions. */
Counts *give_counts(Record *record, int subject, const char *paths) NEVER_NULL;
