/* A way to change one thing about a run. Each is a file knobs/NAME.c that defines knob_NAME. */
#pragma once

#include "probes/workbench.h"

/* A Twist that owns its parts. */
typedef struct {
    Twist twist;
    GPtrArray *variables;
    char *executable;
} Turning;

typedef struct {
    const char *name;
    /* The nth value to sweep, or -1 past the last. Any first few must be well spread. NULL for a
     * knob that is only on or off. */
    int (*value)(int nth);
    bool (*turn)(Workbench *bench, const Record *record, const Arm *arm, Turning *turning,
                 GError **error);
    /* Where the preload library turns it: why that may not have happened. */
    const char *if_not_turned;
    bool changes_output; /* by design, so that is no sign of a broken run */
} Knob;

Turning turning_new(void);
void turning_clear(Turning *turning);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Turning, turning_clear)

/* Sets a variable to the user's own value, if there is one, and then this. */
void turning_extend_variable(Turning *turning, const char *name, const char *joint,
                             const char *value);

/* Adds one knob's part to the turning. */
bool knob_turn(Workbench *bench, const Record *record, const Arm *arm, Turning *turning,
               GError **error);

/* These are the Lab's. A run fails unless the knob was turned and the command behaved as usual. */
bool knob_run(Lab *lab, const Record *record, const Arm *arm, Run *run, GError **error);
Indexes knob_values(const char *name);

/* 0, 32, 16, 48, 8 and so on, for a `count` that is a power of two. */
int spread_evenly(int nth, int count);
/* Multiples of 16 that soon cover both a cache line and a page. */
int page_offset(int nth);
