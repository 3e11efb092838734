/* --env. */
#pragma once

#include "base/error.h"
#include "probes/run/program.h"

/* Gives a program and its hooks the variables of one --env, with `parameters` (Fact) filled in. */
bool environment_apply(const char *assignments, const GPtrArray *parameters, Program *program,
                       GError **error);

/* "A=1 B='x y' ", to stand before a command; "" if it has no variables. */
char *environment_prefix(const Program *program);
/* One line for a shell that runs the program with its variables. */
char *environment_command(const Program *program);
