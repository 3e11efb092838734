/* The figures that --compare names. */
#pragma once

#include "base/error.h"
#include "model/record.h"

/* Sets the record's `compared` from the user's list, once every command has printed its figures. */
bool choose_compared(Record *record, const char *list, GError **error);
