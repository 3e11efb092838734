#include "cli/terminal.h"
#include "cli/usage.h"

#include <locale.h>

static const Option standard_options[] = {
    {"help", 'h', OPTION_FLAG, NULL, NULL, ""},
    {"version", 'V', OPTION_FLAG, NULL, NULL, ""},
    {0},
};
static const OptionGroup standard_group = {"", standard_options};

static Status print_and_free(char *text, GError **error)
{
    terminal_print(text, error);
    g_free(text);
    return STATUS_DONE;
}

static Status print_version(GError **error)
{
    return print_and_free(g_strdup("benchwhy " BENCHWHY_VERSION "\n"), error);
}

static Status run_command(const Command *command, int count, char **words, GError **error)
{
    const OptionGroup *groups[G_N_ELEMENTS(command->groups) + 2] = {&standard_group};
    for (size_t i = 0; i < G_N_ELEMENTS(command->groups); i++)
        groups[i + 1] = command->groups[i];
    g_autoptr(Arguments) arguments = arguments_parse(groups, count, words, error);
    if (!arguments)
        return STATUS_USAGE;
    if (arguments_given(arguments, "help"))
        return print_and_free(usage_of_command(command), error);
    if (arguments_given(arguments, "version"))
        return print_version(error);
    return command->run(arguments, error);
}

static Status dispatch(int count, char **words, GError **error)
{
    const char *first = count > 0 ? words[0] : "--help";
    const Command *command = command_named(first);
    if (command)
        return run_command(command, count, words, error);
    if (g_str_equal(first, "--version") || g_str_equal(first, "-V"))
        return print_version(error);
    if (g_str_equal(first, "--help") || g_str_equal(first, "-h")) {
        print_and_free(usage_overview(), error);
        return count > 0 ? STATUS_DONE : STATUS_USAGE;
    }
    error_set(error, ERROR_USAGE, "unknown command '%s'", first);
    return STATUS_USAGE;
}

int main(int argc, char **argv)
{
    /* Only the character set: numbers are always written with a point. */
    setlocale(LC_CTYPE, "");
    g_autoptr(GError) error = NULL;
    Status status = dispatch(argc - 1, argv + 1, &error);
    if (!error)
        return (int)status;

    g_autofree char *message = g_strdup(error->message);
    if (error_is(error, ERROR_USAGE))
        text_append(&message, "\nsee: benchwhy help %s", command_named(argv[1]) ? argv[1] : "");
    terminal_complain(g_strchomp(message));
    if (error_is(error, ERROR_INTERRUPTED))
        return STATUS_INTERRUPTED;
    return error_is(error, ERROR_USAGE) ? STATUS_USAGE : STATUS_FAILED;
}
