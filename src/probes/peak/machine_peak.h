#pragma once

#include "base/error.h"
#include "model/observations/peak.h"

/* Measures this machine, in a few seconds. */
Peak *machine_peak(bool with_memory, GError **error);
