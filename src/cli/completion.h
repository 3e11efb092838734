/* Shell completion, from the tables of commands, options and rules. */
#pragma once

char *completion_for_bash(void);
char *completion_for_zsh(void);
char *completion_for_fish(void);
