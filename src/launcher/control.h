/* Ending, suspending and resuming the current run, as signals to the launcher ask. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

void control_catch_signals(void);
/* Before a run, with its limit in seconds, or 0. */
void control_begin(double timeout);
/* What to signal, as for kill(2); 0 for nothing. Makes no system call unless a signal has come. */
void control_aim(pid_t target);
void control_cancel_timeout(void);
/* The signal that ended this run, or 0. */
int control_ended_by(void);
