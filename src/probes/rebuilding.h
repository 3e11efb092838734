#pragma once

#include "probes/workbench.h"

/* Runs the workbench's build command with these flags in place of {flags}, and added to CFLAGS and
 * CXXFLAGS. */
bool rebuild_with(Workbench *bench, const char *flags, GError **error);
