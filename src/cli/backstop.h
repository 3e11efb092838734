/* Ends benchwhy when it is too busy, or too stuck, to notice an interrupt. */
#pragma once

#include "probes/run/workbench.h"

/* From here on. The workbench is tidied first. */
void backstop_guard(Workbench *bench);
/* Tidies the workbench and frees it; only the report is then left to guard. */
void backstop_close(Workbench *bench, Record *record, GError **error);
