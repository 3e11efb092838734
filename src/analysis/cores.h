/* Common processor cores, as data. */
#pragma once

#include "base/error.h"
#include "model/observations/peak.h"

/* Fails, listing the known ones, if there is no core of that name. */
Peak *peak_from_table(const char *architecture, int cores, double ghz, GError **error);
