/* Refuses an option that would write over a file that is read, run or otherwise written. */
#pragma once

#include "cli/options.h"

/* For a command that reads these files, "-" being standard input. `but_for` is an option that may
 * replace them, or NULL. */
bool overwriting_check_files(const Arguments *arguments, const GPtrArray *paths,
                             const char *but_for, GError **error);
/* For one that runs a list of Program. */
bool overwriting_check_programs(const Arguments *arguments, const GPtrArray *programs,
                                GError **error);
