/* --parameter-list and --parameter-scan. */
#pragma once

#include "cli/options.h"

/* A list with a list of Fact for each combination of values; one empty list if there are no
 * parameters. The first parameter changes fastest. */
GPtrArray *parameter_combinations(const Arguments *arguments, GError **error);

/* `text` with each {NAME} replaced. What is put in is not looked at again. */
char *parameters_substitute(const char *text, const GPtrArray *parameters);
