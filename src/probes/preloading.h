/* Gets the preload library into a probe's run. */
#pragma once

#include "probes/workbench.h"

/* Adds it to the environment of a run of the program at `path`. */
bool preload_add(Workbench *bench, const char *path, GStrv *variables, GError **error);
