/* Building the user's programs with flags of ours, and as they were. */
#pragma once

#include "probes/run/workbench.h"

/* Runs the workbench's build command with these flags in place of {flags}, and added to CFLAGS and
 * CXXFLAGS. */
bool rebuild_with(Workbench *bench, const char *flags, GError **error);
/* Builds without our flags, if the last build had any. Fails if they may still be there. */
bool rebuild_plainly(Workbench *bench, GError **error);
/* The same at the end, even after an interrupt. What it cannot undo becomes a warning. */
void rebuild_finish(Workbench *bench, Record *record);
