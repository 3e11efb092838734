/* Help texts, made from the tables of commands, options and rules. */
#pragma once

#include "cli/command.h"
#include "rules/rule.h"

char *usage_overview(void);
char *usage_of_command(const Command *command);
char *usage_of_rule(const Rule *rule);

/* "-w, --warmup N", indented if it has no letter. */
char *option_label(const Option *option);
char *option_help(const Option *option);

#define EXIT_STATUSES                                                                              \
    "0 the job was done, whatever it found; 1 it could not be done; 2 wrong usage; 3 --fail-on "   \
    "applied; 130 interrupted."
