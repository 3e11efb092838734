/* One line on standard error, if that is a terminal: what is going on, and the time left. */
#pragma once

#include "cli/options.h"

void progress_begin(const Arguments *arguments);
void progress_announce(const char *doing, double seconds_left);
/* Leaves the line empty. */
/* A line that stays, with or without the bar. */
void progress_notify(const char *message);
bool progress_is_shown(void);
void progress_end(void);
