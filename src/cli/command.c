#include "cli/command.h"

#define ROW(name) extern const Command command_##name;
#include "command_table.h"
#undef ROW

const Command *const *commands_all(void)
{
    static const Command *const commands[] = {
#define ROW(name) &command_##name,
#include "command_table.h"
#undef ROW
        NULL,
    };
    return commands;
}

const Command *command_named(const char *name)
{
    for (const Command *const *command = commands_all(); *command; command++)
        if (g_str_equal((*command)->name, name))
            return *command;
    return NULL;
}
