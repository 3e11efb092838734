#include "cli/terminal.h"
#include "cli/usage.h"

static Status run(const Arguments *arguments, GError **error)
{
    const char *topic = arguments->operands->len > 0 ? arguments->operands->pdata[0] : NULL;
    g_autofree char *text = NULL;
    if (!topic)
        text = usage_overview();
    else if (command_named(topic))
        text = usage_of_command(command_named(topic));
    else if (rule_named(topic))
        text = usage_of_rule(rule_named(topic));
    else
        error_set(error, ERROR_USAGE, "'%s' is no command or rule; `benchwhy help` lists them",
                  topic);
    return text && terminal_print(text, error) ? STATUS_DONE : STATUS_FAILED;
}

const Command command_help = {
    .name = "help",
    .operands = "[COMMAND or RULE]",
    .question = "What does that finding mean, and what do I do about it?",
    .description = "With no topic, lists the commands and the rules.",
    .run = run,
};
