/* A run whose program is missing or not executable, which --ignore-failure can let pass. */
#pragma once

#include "model/record.h"

/* How the message of a Lab's error for one begins. Its code is that of any failure. */
#define UNSTARTED_WORDS "cannot run "

/* Counts it as a failed run. */
void enter_unstarted(Record *record, int subject, const GError *reason);
