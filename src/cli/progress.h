/* One line on standard error, if that is a terminal: what is going on, and the time left. */
#pragma once

#include "cli/options.h"

void progress_begin(const Arguments *arguments);
void progress_announce(const char *doing, double seconds_left);
/* Leaves the line empty. */
bool progress_is_shown(void);
void progress_end(void);
