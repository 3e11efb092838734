/* The files that a command line surely runs or reads, as far as its words show. */
#pragma once

#include "base/text.h"

/* Adds paths to the two lists. `text` is run from `folder`, which may be "". A word that may as
 * well be a subcommand, a pattern or a file to write is left out. */
void command_files(const char *text, const char *folder, GPtrArray *run, GPtrArray *read);
