#pragma once

#include "model/report.h"

/* Lists what can make the same instructions take longer, less what the report has ruled out. */
void show_stall_suspects(const Report *report, Finding *finding);
