#pragma once

#include "model/report.h"

/* To each finding that asks for it, adds what can make the same instructions take longer, less what
 * was ruled out for its question. */
void show_stall_suspects(Report *report);
