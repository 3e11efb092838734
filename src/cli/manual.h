/* The help tables in other forms, so that none of them can fall behind the program. */
#pragma once

#include "cli/command.h"

/* roff; NULL gives benchwhy(1), with the rules. */
char *manual_page(const Command *command);
char *manual_commands_in_markdown(void);
char *manual_rules_in_markdown(void);
