/* Asks the JITs of a run to say what they generate, in a way that prints nothing on its output. */
#pragma once

#include "probes/run/program.h"

/* Adds the variables that ask for logs, which go to `folder`. The user's own options stay. */
void jit_options_add(const Program *program, const char *folder, GPtrArray *variables);
