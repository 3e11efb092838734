/* A commit's files in a folder of ours, as a repository that borrows the user's objects. */
#pragma once

#include "probes/versions/git.h"

/* With its submodules, from the copies that the user has. `place` is an absolute path. It fails if
 * any file would be missing. */
bool check_out(const Repository *repository, const char *revision, const char *place,
               GError **error);
