/* What a build depends on besides its commit, as far as that can be seen from outside it. */
#pragma once

#include "probes/run/program.h"

/* A SHA-256 digest, so it shows no secret, of: the environment, the programs on the PATH, the files
 * that the `build` command or a variable names, and the hook and input of the runs, which may leave
 * something in the tree. It is NULL if there was too much to look at. */
char *build_inputs_digest(const char *build, const Program *pattern);
