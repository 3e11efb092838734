/* The commands on a command line, as subjects and the programs that run them. */
#pragma once

#include "cli/options.h"
#include "model/record.h"

/* Adds a Subject and a Program for each command, and decides whether they can be paired. */
bool suite_read(const Arguments *arguments, Record *record, GPtrArray *programs, GError **error);

/* Adds one command, with the hooks, input and output that the arguments give to `place`. */
bool suite_add(const Arguments *arguments, const char *text, const GPtrArray *parameters,
               guint place, Record *record, GPtrArray *programs, GError **error);
