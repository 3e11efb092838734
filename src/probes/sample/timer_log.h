/* benchwhy's end of the hooks on timer calls. */
#pragma once

#include "model/observations/region.h"
#include "preload/timers.h"
#include "probes/knobs/knob.h"

/* Makes an empty log, and has the run write to it. */
TimerLog *timer_log_open(Workbench *bench, ProbeSetup *setup, GError **error);
void timer_log_empty(TimerLog *log);
void timer_log_close(TimerLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TimerLog, timer_log_close)

/* The calls behind one figure of one run. */
typedef struct {
    Series *figure;
    GArray *calls; /* TimerCall, opening and closing each interval */
    bool is_matched;
    int fellows;     /* how many figures the same readings matched */
    double multiple; /* as in Intervals */
    bool has_rivals; /* other threads or clocks could have been guessed as well */
} FigureTimers;

/* A list of FigureTimers, for those figures that any calls fit. */
GPtrArray *timer_log_match(const TimerLog *log, const Run *run, const GPtrArray *captures);
/* The part of `calls` (borrowed) that the figure is taken to come from. `count` is of calls. */
const TimerCall *timers_picked(const FigureTimers *timers, Pick pick, size_t *count);
/* As Span's `claimed`. */
double timers_claimed(const FigureTimers *timers, Pick pick);
