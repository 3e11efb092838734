/* Help texts, made from the tables of commands, options and rules. */
#pragma once

#include "cli/command.h"
#include "rules/rule.h"

char *usage_overview(void);
char *usage_of_command(const Command *command);
char *usage_of_rule(const Rule *rule);
