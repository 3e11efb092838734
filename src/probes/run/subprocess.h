/* Runs a tool whose time does not matter, such as git, and drops it the moment a signal comes. */
#pragma once

#include "base/error.h"

/* All that it printed; or NULL, with what it complained of as the error. `variables` is its whole
 * environment, or NULL for ours. */
GString *subprocess_output(const char *const *words, char **variables, GError **error);
