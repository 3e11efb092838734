/* Runs are in process groups of their own, where touching the terminal would stop them for ever. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Without `may_lend`, nothing that we start has a controlling terminal. */
void terminal_set_up(bool may_lend);
/* The group's leader was stopped by a signal of job control. False if nothing will resume it. */
bool terminal_serve_stop(pid_t group, int signal_number);
void terminal_before_run(void);
void terminal_after_run(int wait_status);
