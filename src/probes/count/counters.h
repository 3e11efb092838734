/* Hardware counters. A processor with several kinds of core has a unit (PMU) for each kind, which
 * counts only while the program is on such a core. */
#pragma once

#include "base/arrays.h"
#include "launcher/protocol.h"

#define EVENT_SOURCES_FOLDER "/sys/bus/event_source/devices"

/* Cycles, instructions, branch misses and cache misses, on each core unit in that folder. */
CounterSet counters_of_cores(const char *folder);
bool counters_can_open(const CounterSet *set);

/* One event's count over all the units, scaled up if it had to take turns. NaN if it was counted
 * for too little of the run. */
double counter_value(const CounterReading *readings, size_t units);
