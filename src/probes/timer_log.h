/* benchwhy's end of the hooks on timer calls. */
#pragma once

#include "model/observations/region.h"
#include "preload/timers.h"
#include "probes/knob.h"

/* Makes an empty log, and has the run write to it. */
TimerLog *timer_log_open(Workbench *bench, Turning *turning, GError **error);
void timer_log_close(TimerLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TimerLog, timer_log_close)

/* Adds a run's intervals to the span of each figure that it printed, and empties the log. */
void timer_log_harvest(TimerLog *log, Workbench *bench, const Run *run, int run_number,
                       Region *region);
